"""The length of a line in words, in scripts with and without spaces."""

from array import array

import pytest
from hypothesis import given
from hypothesis import strategies as st

from subword_tools.segment.lengths import lengths_of_lines, pieces_in_lines


def lengths(text, measure=lengths_of_lines):
    return list(array("I", measure(text.encode())))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("山" * 17, 10),
        ("𠮷" * 17, 10),
        ("か" * 35, 10),
        ("ก" * 55, 10),
        ("ກ" * 60, 10),
        ("ក" * 65, 10),
        ("က" * 70, 10),
        ("ཀ" * 70, 10),
        ("山 川 か", 3),
        ("“山川山川” in 1999", 4),
        ("도서관에서 पुस्तकालय библиотека", 3),
        ("10\xa0000\tmen", 1),
        ("\xa0 \t\u3000", 0),
    ],
)
def test_a_run_counts_as_the_words_that_it_holds(line, words):
    assert lengths(line) == [words]


@given(st.lists(st.lists(st.sampled_from(["a", "ż" * 40, "山" * 17, "—"]), max_size=6), max_size=9))
def test_each_line_is_measured_by_itself(lines):
    text = "".join(" ".join(runs) + "\r\n" for runs in lines)
    assert lengths(text) == [len(runs) + 9 * runs.count("山" * 17) for runs in lines]
    assert lengths(text, pieces_in_lines) == list(map(len, lines))


def test_a_run_is_found_at_any_place_in_a_block():
    for shift in range(130):
        assert lengths("a" * shift + "a\n" + "ก" * 11 + "\nक\n山山山") == [1, 2, 1, 2]
