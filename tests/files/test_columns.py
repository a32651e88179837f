"""Only the chosen columns of tab-separated lines are text."""

import io

import naive
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import KAMI, PLAIN, file_of, merge_lists, segment_file, texts, tiny_blocks, warnings_of

from subword_tools import (
    BpeError,
    Codes,
    Input,
    Segmenter,
    count_words,
    remove_bpe_file,
)
from subword_tools.files.blocks import Block
from subword_tools.files.columns import Columns

CELLS = st.just("") | texts(PLAIN, gaps=[" ", "  ", "\r"])


@given(
    st.lists(st.lists(CELLS, min_size=3, max_size=4), min_size=1, max_size=4),
    st.sets(st.integers(1, 3), min_size=1),
    merge_lists(PLAIN),
    st.sampled_from(["", "\n"]),
)
def test_only_the_chosen_columns_are_text(rows, columns, merges, end):
    def table(change):
        changed = ([change(c) if n in columns else c for n, c in enumerate(row, 1)] for row in rows)
        return "\n".join(map("\t".join, changed)) + end

    def source(text):
        return Input(file_of(text), columns=columns)

    restored = io.StringIO()
    with tiny_blocks(16):
        counted = count_words(source(table(str)))
        segmented = segment_file(Segmenter(Codes(merges)), source(table(str)))
        remove_bpe_file(source(segmented), restored)
    chosen = " ".join(row[n - 1] for row in rows for n in sorted(columns))
    assert list(counted.items()) == naive.count(chosen).most_common()
    assert segmented == table(lambda cell: naive.segment(cell, merges))
    assert restored.getvalue() == table(naive.collapse)


def test_dropout_in_columns_does_not_depend_on_blocks():
    def run():
        source = Input(["kami toru\tkami toru"] * 30, columns=[1, 2])
        return segment_file(Segmenter(KAMI), source, dropout=0.5, seed=3)

    with tiny_blocks(16):
        in_pieces = run()
    assert in_pieces == run()
    assert any(len(set(line.split("\t"))) == 2 for line in in_pieces.splitlines())


@pytest.mark.one_engine
@pytest.mark.parametrize(
    ("data", "line", "warnings"),
    [(b"a\rb\r", 1, 1), (b"a\r", 1, 0), (b"a\r\nb\r\n", 1, 0), (b"a\rb\r", 2, 0)],
)
def test_only_a_whole_file_of_cr_lines_is_warned_of(data, line, warnings):
    assert len(warnings_of(lambda: Columns([1]).take(Block(data, "t", line)))) == warnings


@pytest.mark.parametrize(
    ("row", "problem"), [("a\tb", "it has only 2;"), (" \r", "the line is blank")]
)
def test_a_short_last_row_is_described(row, problem):
    with pytest.raises(BpeError, match=f":2: column 3 is asked for, but {problem}"):
        count_words(Input(file_of("a\tb\tc\n" + row), columns=[3, 1]))


@pytest.mark.one_engine
def test_a_tab_that_starts_a_result_is_refused():
    source = Input(["<0x09>@@ a\tb"], columns=[1])
    with pytest.raises(BpeError, match=":1: a column would gain a tab"):
        remove_bpe_file(source, io.BytesIO(), byte_fallback=True)


@pytest.mark.one_engine
def test_a_column_that_is_named_twice_counts_once():
    assert count_words(Input(["a\tb"], columns=[2, 2])) == {"b": 1}
