"""The worked examples of the two classroom forms."""

import re

import pytest

import subword_tools
from subword_tools.analysis.tracing import Classroom
from subword_tools.cli.tables import ruler

LAPIN = "le lapin lit la lettre au lit"
HAMLET = "to be or not to be that is the question"


def test_the_lexicon_form(shell):
    out = shell(f"echo {LAPIN} | subword-tools trace --word-start _ --lexicon-size 16").out
    lines = out.splitlines()
    assert [line for line in lines if line[:1].isupper()][:5] == [
        "LEXICON [10] : [_, l, e, a, p, i, n, t, r, u]",
        "CORPUS [30] : _|l|e|_|l|a|p|i|n|_|l|i|t|_|l|a|_|l|e|t|t|r|e|_|a|u|_|l|i|t",
        "MERGE # 1 : [0:_] | [1:l] -6x-> [10:_l]",
        "LEXICON [11] : [_, l, e, a, p, i, n, t, r, u, _l]",
        "CORPUS [24] : _l|e|_l|a|p|i|n|_l|i|t|_l|a|_l|e|t|t|r|e|_|a|u|_l|i|t",
    ]
    assert lines[-3:-1] == [
        "                0  1  2  3  4  5  6  7  8  9  10  11   12  13   14    15",
        "LEXICON [16] : [_, l, e, a, p, i, n, t, r, u, _l, _le, it, _la, _lit, _a]",
    ]
    assert re.findall(r"CORPUS \[(\d+)", out) == ["30", "24", "22", "20", "18", "16", "15"]


def test_the_indices_after_four_merges():
    classroom = Classroom(LAPIN.split(), "heap", word_start="_")
    assert [classroom.merge()[2] for _ in range(4)] == [6, 2, 2, 2]
    assert classroom.corpus == [11, 13, 4, 5, 6, 10, 12, 13, 11, 7, 7, 8, 2, 0, 3, 9, 10, 12]


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        (HAMLET, "to$ be$ or$ not$ to$ be$ th a t$ i s $ th e$ q u e s t i o n $"),
        ("tom will be the best", "to m $ w i l l $ be$ th e$ b e s t$"),
    ],
)
def test_the_end_marker_form(text, pieces):
    classroom = Classroom(HAMLET.split(), "first", word_end="$")
    for _ in range(10):
        classroom.merge()
    assert " ".join(classroom.lexicon[-10:]) == "e$ to to$ be$ t$ th or or$ no not$"
    assert " ".join(classroom.segment(text.split())) == pieces


def test_overlaps_count_and_merge_from_the_left(shell):
    done = shell("echo aaa | subword-tools trace --merges 5")
    assert re.findall(r"-(\d)x->|CORPUS.*: (.*)", done.out)[1:3] == [("2", ""), ("", "aa|a")]
    assert "no pair is left after 2 merges" in done.err


def test_the_ruler_allows_for_wide_characters():
    assert ruler(["山", "e\u0301", "a"], indent=1, gap=2) == " 0   1  2"


def test_trace():
    traced = subword_tools.trace(["abab"], 1, apply="abb")
    assert traced["steps"][1] == {"merge": (0, 1, 2), "lexicon": ["a", "b", "ab"], "corpus": [2, 2]}
    assert traced["applied"] == ["ab", "b"]
