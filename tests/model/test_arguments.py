"""The arguments that Codes and Vocabulary refuse, with nothing written."""

import os

import pytest

from subword_tools import Codes, Vocabulary

pytestmark = pytest.mark.one_engine


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Codes([("a\r", "b")]), "CR or LF"),
        (lambda: Codes.load("C", version="3"), "`version` must be"),
        (lambda: Vocabulary({"": 1}), "cannot be empty"),
        (lambda: Vocabulary({"a b": 1}), "a space"),
        (lambda: Vocabulary({"a": 2**63}), "a count must be"),
    ],
)
def test_a_wrong_value_is_refused(call, message, folder):
    with pytest.raises(ValueError, match=message):
        call()
    assert os.listdir() == ["C"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Vocabulary(["a"]), "must be a mapping"),
        (lambda: Vocabulary({"a": 1.5}), "whole number"),
        (lambda: Vocabulary({1: 1}), "not a string"),
    ],
)
def test_a_wrong_type_is_refused(call, message, folder):
    with pytest.raises(TypeError, match=message):
        call()
    assert os.listdir() == ["C"]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Codes([("a", "b\nc d")]), ValueError, "CR or LF"),
        (lambda: Codes([("", "b")]), ValueError, "cannot be empty"),
        (lambda: Codes(version="0.3"), ValueError, "`version` must be"),
        (lambda: Vocabulary({"a": -1}), ValueError, "a count must be"),
        (lambda: Vocabulary({"a\r": 1}), ValueError, "CR or LF"),
        (lambda: Vocabulary({"a": 1, "b\nc": 1}), ValueError, "CR or LF"),
    ],
)
def test_each_part_of_a_check_refuses_on_its_own(call, error, message):
    with pytest.raises(error, match=message):
        call()
