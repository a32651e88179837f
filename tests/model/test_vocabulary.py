"""How a Vocabulary behaves in Python."""

import pytest

from subword_tools import BpeError, Vocabulary


def test_vocabularies_add_up():
    first = Vocabulary({"a": 1, "b": 3})
    total = first + Vocabulary({"c": 3, "a": 1}) + {"d": 9}
    assert total.most_common() == [("d", 9), ("b", 3), ("c", 3), ("a", 2)]
    assert [len(total.most_common(n)) for n in (-1, 0, 2, 9)] == [0, 0, 2, 4]
    assert first == {"a": 1, "b": 3}
    with pytest.raises(TypeError):
        first + 1


def test_a_sum_may_reach_the_limit_but_not_pass_it():
    half = Vocabulary({"a": 2**62})
    assert half + {"a": 2**62 - 1} == {"a": 2**63 - 1}
    with pytest.raises(BpeError, match="a sum of counts passes"):
        half + half
    assert half == {"a": 2**62}
