"""Explanations of how a word was cut, against the pieces that it really gets."""

import naive
from hypothesis import given
from support import KAMI, merge_lists, texts

from subword_tools import (
    Codes,
    Segmenter,
    explain,
)


@given(texts(), merge_lists())
def test_explanations_end_in_the_real_pieces(text, merges):
    for explained in explain(text, Segmenter(Codes(merges))):
        word, (token,) = explained["word"], explained["tokens"]
        symbols = token["start"]
        for rank, pair, after in token["rounds"]:
            assert (merges.index(pair), naive.merge(symbols, pair)) == (rank, after)
            symbols = after
        assert symbols == naive.symbols_of(word, merges)


def test_explaining_what_a_vocabulary_undoes():
    (explained,) = explain("tokami", Segmenter(KAMI, vocabulary=["ka@@"]))
    assert explained["unknown"] == [("to@@", "t@@ o@@"), ("kami", "ka@@ m@@ i")]
