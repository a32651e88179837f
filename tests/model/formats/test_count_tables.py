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


@pytest.mark.one_engine
def test_the_largest_count_is_read_even_after_zeros():
    largest = 2**63 - 1
    assert count_words([f"a {largest}", f"b 00{largest}"], table=True) == {
        "a": largest,
        "b": largest,
    }


@pytest.mark.one_engine
def test_counts_first_holds_where_either_field_could_be_the_count():
    assert count_words(["12 4", "3 5"], counts_first=True) == {"4": 12, "5": 3}
    with pytest.raises(BpeError, match=":2: expected a count and a word"):
        count_words(["12 a", "b 3"], counts_first=True)


@pytest.mark.one_engine
@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("12", "write `word 12`"),
        ("low 12 0.5%", "remove the extra"),
        ("1 low 12", "remove the extra"),
    ],
)
def test_a_bad_line_far_down_gets_its_own_remedy(line, remedy, many_blocks):
    with pytest.raises(BpeError, match=f":301: .*{remedy}"):
        count_words(["to 1"] * 300 + [line], table=True)


@pytest.mark.one_engine
def test_a_later_block_is_not_taken_for_another_format(many_blocks):
    assert count_words(["a 5", "b: 0"] * 40, table=True) == {"a": 200, "b:": 0}


@pytest.mark.one_engine
def test_a_threshold_keeps_the_count_that_equals_it():
    assert Vocabulary.load(["a 5", "b 4"], threshold=5) == {"a": 5}
    with pytest.raises(BpeError, match=":2: expected a word and a count"):
        Vocabulary.load(["a 5", "b"], threshold=0)
    with pytest.raises(BpeError, match=":2: expected a word and a count"):
        Vocabulary.load(["a", "b c"])
