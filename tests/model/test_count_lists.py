"""Lists of `word count` lines, good and bad."""

import pytest

from subword_tools import (
    BpeError,
    Vocabulary,
    count_words,
)


def test_tables():
    assert count_words(["a\tb\t5", "\t 2", "007 007", "z 0"], table=True) == {
        "a\tb": 5,
        "\t": 2,
        "007": 7,
        "z": 0,
    }
    assert count_words(["      3 ", "     12 4"], counts_first=True) == {"4": 12}
    assert list(Vocabulary.load(["ka@@", "mi"])) == ["ka@@", "mi"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("ka", ":2: expected a word and a count"),
        ("ka -1", ":2: expected"),
        ("ka 1.5", ":2: expected"),
        ("ka to 3", ":2: expected"),
        ("   3 ka", ":2: .*`counts_first`"),
        (f"ka {2**63}", ":2: the count passes"),
        ("ka " + "9" * 5000, ":2: the count passes"),
        (f"to {2**63 - 1}", "a sum of counts passes"),
    ],
)
def test_bad_table_lines(line, message):
    with pytest.raises(BpeError, match=message):
        count_words(["to 1", line], table=True)
    with pytest.raises(BpeError, match=message):
        Vocabulary.load(["to 1", line], threshold=1)
