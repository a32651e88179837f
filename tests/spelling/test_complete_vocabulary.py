"""The complete vocabulary holds every piece that codes can give."""

import naive
from hypothesis import given
from hypothesis import strategies as st
from support import AWKWARD, merge_lists, texts

from subword_tools import Codes, learn
from subword_tools.model.complete_vocabulary import CompletePlainVocabulary


@given(texts(), st.sampled_from(["0.1", "0.2"]), st.data())
def test_no_text_has_a_piece_outside_the_complete_vocabulary(text, version, data):
    counts = naive.count(text)
    merges = data.draw(merge_lists(AWKWARD, version))
    for codes in Codes(merges, version=version), learn(counts, 30, min_frequency=1):
        pieces = naive.count(naive.segment(text, list(codes), codes.version))
        assert set(pieces) <= set(CompletePlainVocabulary(counts, codes.core).pieces)


def test_a_literal_end_marker_brings_earlier_merges_inside_words():
    codes = Codes([("b", "a</w>"), ("<", "/"), ("</", "w"), ("</w", ">"), ("a", "</w>")])
    assert {"ba", "ba</w>@@"} <= set(CompletePlainVocabulary("", codes.core).pieces)
