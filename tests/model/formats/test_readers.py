"""Codes and count lists as people really save them, and as no one should."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import CODES, KAMI, file_of

from subword_tools import (
    BpeError,
    Codes,
    Segmenter,
    Vocabulary,
    count_words,
    learn,
    remove_bpe,
)

SAVED_AS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "no last newline": str.rstrip,
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n \n\t\n"),
    "padding": lambda text: text.replace(" ", "  ").replace("\n", " \n "),
}
FRAGMENTS = [
    "#version: 0.2",
    "#version: 0.1",
    "#",
    "v3;",
    "a",
    "b",
    "</w>",
    "7",
    "0",
    "9" * 19,
    "-",
]
odd_files = st.lists(st.sampled_from([*FRAGMENTS, *"   \n\n\n\r\t\0\ufeff"])).map("".join)


@pytest.mark.parametrize("saved", SAVED_AS)
def test_lists_however_they_are_saved(saved):
    save = SAVED_AS[saved]
    assert Codes.load(file_of(save(CODES))) == KAMI
    assert Codes.load(file_of(save("k a 9\nm i</w> 8\n"))) == KAMI[:2]
    assert Vocabulary.load(file_of(save("ka 5\nto 3\n")), threshold=4) == {"ka": 5}
    assert count_words(file_of(save("ka 5\nto 3\nka 1\n")), table=True) == {"ka": 6, "to": 3}
    assert count_words(file_of(save("5 ka\n3 to\n")), counts_first=True) == {"ka": 5, "to": 3}


@given(odd_files)
def test_any_file_is_read_or_refused_in_one_line(text):
    readers = [
        lambda file: Segmenter(file),
        lambda file: Segmenter(KAMI, vocabulary=file),
        lambda file: Segmenter(learn(count_words(file, table=True), 9)),
        lambda file: Segmenter(learn(count_words(file, counts_first=True), 9)),
    ]
    for read in readers:
        try:
            result = remove_bpe(read(file_of(text)).segment("ab7 a</w>b"))
        except BpeError as error:
            result = str(error)
        assert result == "ab7 a</w>b" or (result.startswith("<text>:") and "\n" not in result)
