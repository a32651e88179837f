"""Plain spelling: separators, and their removal."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import (
    KAMI,
    segment_file,
)

from subword_tools import BpeWarning, Codes, Segmenter, remove_bpe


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
