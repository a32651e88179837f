"""Segmenting, against subword-nmt 0.3.8 as a black box."""

import io

import naive
from hypothesis import given
from hypothesis import strategies as st
from subword_nmt.apply_bpe import BPE
from support import PLAIN, merge_lists, plain_texts

from subword_tools import Codes, Segmenter


@given(
    plain_texts,
    merge_lists(PLAIN),
    st.sampled_from(["@@", "", "￭"]),
    st.lists(st.sampled_from(["a+", "ab", r"\d", "[bc]山", "c*"]), max_size=2),
    st.data(),
)
def test_applying(text, merges, separator, glossaries, data):
    codes = Codes(merges)
    pieces = naive.count(Segmenter(codes[::2], separator=separator).segment(text))
    known = data.draw(st.sets(st.sampled_from(list(pieces)))) or None
    theirs = BPE(io.StringIO(bytes(codes).decode()), -1, separator, known, glossaries)
    ours = Segmenter(codes, separator=separator, vocabulary=known, glossaries=glossaries)
    assert ours.segment(text) == "".join(map(theirs.process_line, io.StringIO(text)))


@given(plain_texts, merge_lists(PLAIN, version="0.1"))
def test_applying_version_0_1(text, merges):
    theirs = BPE(io.StringIO("".join(f"{left} {right}\n" for left, right in merges)))
    ours = Segmenter(Codes(merges, version="0.1"))
    assert ours.segment(text) == "".join(map(theirs.process_line, io.StringIO(text)))
