"""The arguments that cleaning, carrying and batches refuse, with nothing written."""

import os

import pytest

from subword_tools import carry, clean, count_each, remove_bpe_file, run_batch

pytestmark = pytest.mark.one_engine


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: clean([], []), "at least one source"),
        (lambda: clean(["C"], ["out"], along=["C"]), "a destination for each"),
        (lambda: clean(["C"], ["out"], min_length=-1), "from 0 to"),
        (lambda: clean(["C"], ["out"], min_length=3, max_length=2), "from 0 to"),
        (lambda: clean(["C"], ["out"], max_ratio=float("nan")), "at least 1"),
        (lambda: carry(["C"], "out"), "give one of"),
        (lambda: carry(["C"], "out", tags="C", positions=True), "give one of"),
        (lambda: carry(["C", "C"], "out", positions=True), "takes two files"),
        (lambda: carry(["C"], "out", alignments="C"), "takes two files"),
        (lambda: carry(["C"], "out", positions=True, to="words"), "`to` is"),
        (lambda: carry(["C", "C"], "out", alignments="C", to="lines"), "`to` is"),
        (lambda: carry(["C"], "out", positions=True, inline="a b"), "`inline` is"),
        (lambda: carry(["C", "C"], "out", alignments="C", inline="|"), "`inline` is"),
        (lambda: carry(["C"], "out", positions=True, separator=""), "cannot be empty"),
        (lambda: run_batch(remove_bpe_file, [["a"]], "out"), "have names"),
        (lambda: run_batch(remove_bpe_file, ["a"], "C"), "is a file"),
    ],
)
def test_a_wrong_value_is_refused(call, message, folder):
    with pytest.raises(ValueError, match=message):
        call()
    assert os.listdir() == ["C"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: clean("C", ["out"]), "not one path"),
        (lambda: clean(["C"], "out"), "not one path"),
        (lambda: clean(["C"], ["out"], along="C"), "not one path"),
        (lambda: clean(["C"], ["out"], exclude="C"), "not one path"),
        (lambda: carry("C", "out", positions=True), "not one path"),
        (lambda: run_batch(remove_bpe_file, "C", "out"), "not one path"),
        (lambda: list(count_each("C")), "not one path"),
    ],
)
def test_a_wrong_type_is_refused(call, message, folder):
    with pytest.raises(TypeError, match=message):
        call()
    assert os.listdir() == ["C"]
