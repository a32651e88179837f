"""The arguments that all calls that read text refuse, with nothing written."""

import os

import pytest

from subword_tools import Input, count_words

pytestmark = pytest.mark.one_engine


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: count_words(Input(["a"], columns=[])), "counted from 1"),
        (lambda: count_words(Input(["a"], columns=[0, 1])), "counted from 1"),
        (lambda: count_words(Input(["a"], columns=[2**70])), "counted from 1"),
        (lambda: count_words(Input(["a"], word_regex="")), "word regex is empty"),
        (lambda: count_words(Input(["a"], word_regex="(")), "word regex"),
    ],
)
def test_a_wrong_value_is_refused(call, message, folder):
    with pytest.raises(ValueError, match=message):
        call()
    assert os.listdir() == ["C"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: count_words(b"a"), "not bytes"),
        (lambda: count_words(5), "not int"),
        (lambda: count_words(["a", 5]), "row 2 is int"),
    ],
)
def test_a_wrong_type_is_refused(call, message, folder):
    with pytest.raises(TypeError, match=message):
        call()
    assert os.listdir() == ["C"]
