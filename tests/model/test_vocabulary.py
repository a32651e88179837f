"""How a Vocabulary behaves in Python."""

import pytest

from subword_tools import Vocabulary


def test_vocabularies_add_up():
    first = Vocabulary({"a": 1, "b": 3})
    total = first + Vocabulary({"c": 3, "a": 1}) + {"d": 9}
    assert total.most_common() == [("d", 9), ("b", 3), ("c", 3), ("a", 2)]
    assert [len(total.most_common(n)) for n in (-1, 0, 2, 9)] == [0, 0, 2, 4]
    assert first == {"a": 1, "b": 3}
    with pytest.raises(TypeError):
        first + 1
