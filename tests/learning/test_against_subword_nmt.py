"""Learning, against subword-nmt 0.3.8 as a black box."""

import io

from hypothesis import given
from hypothesis import strategies as st
from subword_nmt.learn_bpe import learn_bpe
from support import plain_texts

from subword_tools import learn


@given(plain_texts, st.integers(0, 60), st.integers(1, 3), st.booleans())
def test_learning(text, merges, least, total):
    text += " ab"  # it fails on a text with no pair
    theirs = io.StringIO()
    learn_bpe(io.StringIO(text), theirs, merges, least, total_symbols=total)
    ours = learn(io.StringIO(text), merges, min_frequency=least, total_symbols=total)
    assert bytes(ours).decode() == theirs.getvalue()
