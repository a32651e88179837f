"""Pieces are never restored in a spelling that is not theirs."""

import io

import pytest
from support import KAMI

from subword_tools import BpeError, Segmenter, remove_bpe, remove_bpe_file

RAW_PIECES = Segmenter(KAMI, raw=True).segment("kami, toru.\n")


@pytest.mark.parametrize(
    ("pieces", "remedy"),
    [
        (RAW_PIECES, "`raw`"),
        ("a <0xC5>@@ <0xBC>\n", "`byte_fallback`"),
        ("▁ka mi ▁to ru ▁ka ▁to\n", "SentencePiece"),
    ],
)
def test_another_spelling_is_refused_by_name(pieces, remedy):
    with pytest.raises(BpeError, match=remedy):
        remove_bpe(pieces)
    with pytest.raises(BpeError, match=remedy):
        remove_bpe_file([pieces], io.BytesIO())


@pytest.mark.parametrize("text", ["▁ ▁ ▁ ▁\n", "￭ a\n"])
def test_raw_text_may_hold_the_marks_of_other_tools(text):
    pieces = Segmenter(KAMI, raw=True).segment(text)
    assert remove_bpe(pieces, raw=True) == text
    restored = io.BytesIO()
    remove_bpe_file([pieces], restored, raw=True)
    assert restored.getvalue().decode() == text


def test_raw_pieces_with_another_separator_are_refused():
    pieces = Segmenter(KAMI, raw=True, separator="￭").segment("kamis torus\n")
    with pytest.raises(BpeError, match="end in '￭'; name it as the `separator`"):
        remove_bpe_file([pieces], io.BytesIO(), raw=True)


def test_a_byte_piece_is_found_in_any_block(many_blocks):
    with pytest.raises(BpeError, match=":51: <0xC5> is a byte piece"):
        remove_bpe_file(["ka@@ mi\n"] * 50 + ["<0xC5>@@ <0xBC>\n"], io.BytesIO())


def test_text_that_only_holds_a_byte_piece_is_text():
    assert remove_bpe("x<0xC5>@@ y") == "x<0xC5>y"
