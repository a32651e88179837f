"""Plain spelling: separators, and their removal."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import (
    KAMI,
)

from subword_tools import BpeError, BpeWarning, Segmenter, remove_bpe


@pytest.mark.filterwarnings("error")
def test_a_separator_that_is_split_is_restored():
    assert remove_bpe(Segmenter(KAMI).segment("a@@ @@\n")) == "a@@ @@\n"


@given(st.text("@a \r\n", max_size=20))
def test_remove_bpe_scans_once_from_the_left(text):
    expected, rest = "", text
    while rest:
        if rest.startswith("@@") and rest[2:3] in ("", " ", "\r", "\n"):
            rest = rest[2:].removeprefix(" ")
        else:
            expected, rest = expected + rest[0], rest[1:]
    assert Segmenter(KAMI).restore(text) == expected


@pytest.mark.one_engine
@pytest.mark.parametrize("pieces", ["@@," + " a" * 48, "<U+0020> a"])
def test_pieces_look_raw_if_over_one_in_fifty_are(pieces):
    with pytest.raises(BpeError, match="raw text"):
        remove_bpe(pieces)


@pytest.mark.one_engine
@pytest.mark.parametrize("pieces", ["@@," + " a" * 49, "a@@, a"])
def test_other_pieces_do_not(pieces):
    assert remove_bpe(pieces) == pieces


@pytest.mark.one_engine
@pytest.mark.parametrize("piece", ["<0x0A>", "<0x0D>", "<0x20>", "<0x80>", "<0xFF>"])
def test_a_byte_that_is_no_text_of_a_word_stays_a_piece(piece):
    with pytest.warns(BpeWarning, match="spell no character"):
        assert remove_bpe(piece, byte_fallback=True) == piece
