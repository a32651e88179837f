"""Counting words, against counting by hand."""

import naive
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import file_of, saved, texts, tiny_blocks, warnings_of

from subword_tools import BpeError, count_words


@given(texts(), st.integers(1, 40), st.integers(1, 2))
def test_counts_and_their_order(text, block_size, workers):
    with tiny_blocks(block_size):
        counted = count_words(file_of(text), workers=workers)
    assert list(counted.items()) == naive.count(text).most_common()


def test_a_count_list_adds_up_across_blocks(many_blocks):
    path = saved("t", "b 1\na 1\n" * 50 + "c 50\n")
    assert list(count_words(path, table=True).items()) == [("b", 50), ("a", 50), ("c", 50)]


def test_a_sum_that_passes_the_limit_in_a_late_block_is_refused(many_blocks):
    path = saved("t", f"a {2**62}\n" + "b 1\n" * 100 + f"a {2**62}\n")
    with pytest.raises(BpeError, match=r"2\^63"):
        count_words(path, table=True)


@pytest.mark.one_engine
def test_only_numbers_that_follow_their_words_are_taken_for_ids():
    ids = [f"w{number} {number}" for number in range(30)]
    with pytest.raises(BpeError, match="seem to be ids"):
        count_words(ids, table=True)
    counts = [f"{number} w{number}" for number in range(30)]
    assert not warnings_of(lambda: count_words(counts, counts_first=True))


@pytest.mark.one_engine
def test_counts_first_reads_lines_whatever_the_name_of_the_file(folder):
    assert count_words(saved("t.json", "3 a\n"), counts_first=True) == {"a": 3}


@pytest.mark.one_engine
@pytest.mark.parametrize(
    ("row", "remedy"),
    [("w{0} {1}", "table"), ("w{0}\t{1}", "table"), ("  {1} w{0}", "counts_first")],
)
def test_a_count_list_is_not_counted_as_text(row, remedy):
    lines = [row.format(number, 50 - number) for number in range(30)]
    with pytest.raises(BpeError, match=f"count list.*`{remedy}`"):
        count_words(lines)


@pytest.mark.one_engine
def test_numbered_lines_are_text():
    assert count_words([f"{number} w{number}" for number in range(30)])["w7"] == 1
