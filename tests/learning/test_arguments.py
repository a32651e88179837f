"""The arguments that counting and learning refuse, with nothing written."""

import os

import pytest
from support import KAMI

from subword_tools import Input, count_words, learn, learn_jointly, weigh

pytestmark = pytest.mark.one_engine


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: count_words(Input(["a 1"], columns=[1]), table=True), "`columns` cannot be"),
        (lambda: learn(["a"], vocab_size=0), "at least 1"),
        (lambda: learn(["a"], 0, vocab_size=9), "give neither"),
        (lambda: learn(["a"], vocab_size=1), "has 2 entries before"),
        (lambda: learn([" "], 1), "no words to learn from"),
        (lambda: learn(["a"], 1, protect=["a"]), "no words to learn from"),
        (lambda: learn(["a"], 1, continue_from=KAMI, raw=True), "cannot become"),
        (lambda: learn(["a"], 1, continue_from=["a </w>"]), "version 0.1"),
        (lambda: learn(["a"], vocab_size=9, total_symbols=True), "give neither"),
        (lambda: learn(["a"], 9, continue_from=KAMI, total_symbols=True), "no `total_symbols`"),
        (lambda: learn(["a"], 9, continue_from=KAMI, raw=True, fold_case=True), "cannot become"),
        (lambda: learn(["a"], 1, character_coverage=0), "above 0 and at most 1"),
        (lambda: learn(["a"], 1, character_coverage=1.1), "above 0 and at most 1"),
        (lambda: weigh([["a"]], 0), "above 0"),
        (lambda: weigh([["a"]], float("nan")), "above 0"),
        (lambda: learn_jointly(["absent"], 1, temperature=-1), "above 0"),
        (lambda: learn_jointly(["absent"], 1, separator="\n"), "add lines"),
    ],
)
def test_a_wrong_value_is_refused(call, message, folder):
    with pytest.raises(ValueError, match=message):
        call()
    assert os.listdir() == ["C"]
