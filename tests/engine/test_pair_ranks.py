"""Codes with more symbols than fit in the 16 bits that the native table of ranks compares first."""

import pytest

from subword_tools import Codes, Segmenter


@pytest.mark.one_engine
@pytest.mark.parametrize("letters", [100, 70_000])
def test_only_the_listed_pairs_merge(letters):
    alphabet = [chr(0x20000 + number) for number in range(letters)]
    merges = [(letter, "a</w>") for letter in alphabet]
    merges += [("b", letter) for letter in alphabet[::2]]
    segmenter = Segmenter(Codes(merges))
    text = " ".join(f"{letter}a b{letter}c" for letter in alphabet)
    expected = " ".join(
        f"{letter}a b{letter}@@ c" if number % 2 == 0 else f"{letter}a b@@ {letter}@@ c"
        for number, letter in enumerate(alphabet)
    )
    assert segmenter.segment(text) == expected
