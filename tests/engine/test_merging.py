"""The kernels that merge, against each other and against the plain definition."""

from functools import partial
from statistics import mean

import naive
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import (
    KAMI,
    any_codes,
    random_text,
    segment_file,
    texts,
    tiny_blocks,
    use_engine,
)

from subword_tools import Segmenter
from subword_tools.engine.python import merging

repeated_texts = texts().map(lambda text: f"{text}\n" * 4)  # so that dropout draws often
dropouts = st.integers(10, 80).map(lambda percent: percent / 100)


def test_most_drawn_codes_merge_the_drawn_text():
    """Otherwise the properties here would hold of a segmenter that does nothing."""
    merged, seeded = [], []

    @given(repeated_texts, any_codes, dropouts)
    def record(text, codes, dropout):
        segment = partial(Segmenter(codes).segment, text)
        merged.append(segment() != segment(dropout=1))
        seeded.append(segment(dropout=dropout, seed=1) != segment(dropout=dropout, seed=2))

    record()
    assert mean(merged) > 0.6
    assert mean(seeded) > 0.4


@given(repeated_texts, any_codes, dropouts, st.integers())
@pytest.mark.one_engine
def test_engines_draw_alike(text, codes, dropout, seed):
    ours = Segmenter(codes).segment(text, dropout=dropout, seed=seed)
    with use_engine("python"):
        assert Segmenter(codes).segment(text, dropout=dropout, seed=seed) == ours


def test_engines_number_lines_alike():
    lines = ["kami toru " * 10, "", "toru kami " * 10] * 3
    options = {"dropout": 0.5, "seed": 11}
    with use_engine("python"):
        expected = list(Segmenter(KAMI).segment_lines(lines, **options))
    assert len(set(expected)) == 7  # each line draws afresh
    assert Segmenter(KAMI).segment("\n".join(lines), line=1, **options).split("\n") == expected
    with tiny_blocks(250):
        assert segment_file(Segmenter(KAMI), lines, **options).splitlines() == expected


@given(texts(), any_codes)
@pytest.mark.one_engine
def test_the_heap_gives_what_the_plain_definition_does(text, codes):
    ranks = merging.rank_merges(codes)
    for word in naive.count(text):
        symbols = merging.first_symbols(word, codes.version == "0.1")
        rounds = [symbols, *(after for _, after in merging.merge_rounds(symbols, ranks))]
        assert merging.merge_with_heap(symbols, ranks) == rounds[-1]


@pytest.mark.one_engine
@pytest.mark.parametrize("raw", [False, True])
def test_engines_draw_alike_where_many_lines_take_turns(raw):
    """The native engine shares so much text among lanes, and looks a long line up in parts."""
    lines = random_text().split("\n")
    text = "\n".join([*lines[:500], "", "  ".join(lines[500:700]), "kami" * 30, *lines[700:]])
    options = {"dropout": 0.2, "seed": 3}
    with use_engine("python"):
        expected = Segmenter(KAMI, raw=raw).segment(text, **options)
    segmenter = Segmenter(KAMI, raw=raw)
    assert segmenter.segment(text, **options) == expected
    assert segmenter.segment(text, **options) == expected  # now from a full cache
