"""What segmenting carries from block to block: the numbers of lines."""

import pytest
from support import KAMI, saved, segment_file

from subword_tools import BpeError, Input, Segmenter

LINE = "kami toru kami toru"
DRAWS = {"dropout": 0.4, "seed": 3}


def cut_as_lines(count):
    """Return what dropout makes of LINE as line 1, as line 2, and so on."""
    segmenter = Segmenter(KAMI)
    return [segmenter.segment(LINE, line=number, **DRAWS) for number in range(1, count + 1)]


def test_each_line_has_the_draws_of_its_number(many_blocks):
    expected = cut_as_lines(60)
    assert len(set(expected)) > 30
    segmenter = Segmenter(KAMI)
    for source in saved("t", f"{LINE}\n" * 60), [LINE] * 60:
        assert segment_file(segmenter, source, **DRAWS).splitlines() == expected
        assert [line.rstrip() for line in segmenter.segment_lines(source, **DRAWS)] == expected


def test_each_cell_has_the_draws_of_its_number(many_blocks):
    source = Input(saved("t", f"{LINE}\tid\t{LINE}\n" * 30), columns=[1, 3])
    segmented = segment_file(Segmenter(KAMI), source, **DRAWS)
    assert segmented.replace("\tid\t", "\n").splitlines() == cut_as_lines(60)


@pytest.mark.parametrize("columns", [None, [1, 2]])
@pytest.mark.parametrize("method", [segment_file, Segmenter.segment_lines])
def test_the_first_word_that_cannot_be_restored_is_named(method, columns, many_blocks):
    source = Input(saved("t", "a\tb\n" * 60 + "a\tb+\n" * 60), columns=columns)
    with pytest.raises(BpeError, match=r"^t:61: a word ends in '\+'"):
        list(method(Segmenter(KAMI, separator="+"), source))


def test_only_the_first_line_loses_a_byte_order_mark(many_blocks):
    lines = ["\ufeffkami\n"] * 30
    expected = ["kami\n"] + ["\ufeff@@ kami\n"] * 29
    segmenter = Segmenter(KAMI)
    for source in lines, saved("t", "".join(lines)):
        assert list(segmenter.segment_lines(source)) == expected
        assert segment_file(segmenter, source) == "".join(expected)
