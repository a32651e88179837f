"""Plain spelling: separators, and their removal."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import (
    KAMI,
    segment_file,
    warnings_of,
)

from subword_tools import BpeWarning, Codes, Segmenter, remove_bpe, remove_bpe_file


def test_only_a_word_that_cannot_be_restored_is_warned_of_and_once():
    segmenter = Segmenter(Codes([("@", "@</w>")]))
    with pytest.warns(BpeWarning) as caught:
        segment_file(segmenter, ["a@@b  c", "@ @", "x@@", "y@@ z"])
    assert [str(warning.message)[:9] for warning in caught] == ["<text>:3:"]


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
    assert remove_bpe(text) == expected


@pytest.mark.one_engine
@pytest.mark.parametrize(
    ("piece", "others", "warnings"),
    [("@@,", 48, 1), ("@@,", 49, 0), ("<U+0020>", 1, 1), ("@@@", 1, 0), ("a@@,", 1, 0)],
)
def test_pieces_look_raw_if_over_one_in_fifty_are(piece, others, warnings, folder):
    (folder / "t").write_bytes((piece + " a" * others).encode())
    assert len(warnings_of(lambda: remove_bpe_file("t", "out"))) == warnings


@pytest.mark.one_engine
@pytest.mark.parametrize("piece", ["<0x0A>", "<0x0D>", "<0x20>", "<0x80>", "<0xFF>"])
def test_a_byte_that_is_no_text_of_a_word_stays_a_piece(piece):
    with pytest.warns(BpeWarning, match="spell no character"):
        assert remove_bpe(piece, byte_fallback=True) == piece
