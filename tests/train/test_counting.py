"""Counting words, against counting by hand."""

import naive
from hypothesis import given
from hypothesis import strategies as st
from support import file_of, texts, tiny_blocks

from subword_tools import count_words


@given(texts(), st.integers(1, 40), st.integers(1, 2))
def test_counts_and_their_order(text, block_size, workers):
    with tiny_blocks(block_size):
        counted = count_words(file_of(text), workers=workers)
    assert list(counted.items()) == naive.count(text).most_common()
