"""Statistics of words and pieces, against counting by hand."""

import json

import naive
from hypothesis import given
from hypothesis import strategies as st
from support import texts

from subword_tools import (
    Vocabulary,
    statistics,
)
from subword_tools.analysis.statistics import Distribution


@given(texts(), texts(), st.integers(0, 15))
def test_statistics(train, test, top):
    seen, held_out = naive.count(train), naive.count(test)
    unknown = {word: n for word, n in held_out.items() if word not in seen}
    figures = statistics(seen, test=held_out, top=[top], most_frequent=top)
    assert figures.pop("curve")[-1] == (len(seen), min(seen.values()), 1)
    assert figures == {
        "tokens": seen.total(),
        "types": len(seen),
        "hapaxes": list(seen.values()).count(1),
        "coverage": {top: sum(n for _, n in seen.most_common(top)) / seen.total()},
        "most_frequent": seen.most_common(top),
        "test": {
            "tokens": held_out.total(),
            "types": len(held_out),
            "oov_tokens": sum(unknown.values()),
            "oov_types": len(unknown),
            "oov": unknown,
        },
    }


def test_count_at_each_rank():
    counts = Distribution(Vocabulary({"a": 1, "b": 5, "c": 2, "d": 2}).core)
    assert [counts.count_at(rank) for rank in range(1, 5)] == [5, 2, 2, 1]


def test_statistics_of_pieces(shell):
    script = (
        "echo kami toru kamis > a; echo kamis torus > b; subword-tools stats -c C -i a --test b"
    )
    pieces = json.loads(shell(f"{script} --json").out)["pieces"]
    assert (pieces["tokens"], pieces["pieces_per_word"]) == (6, 2)
    assert pieces["test"] == {"tokens": 8, "types": 7, "oov_tokens": 3, "oov_types": 3}
