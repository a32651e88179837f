"""Only the chosen columns of tab-separated lines are text."""

import io

import naive
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from support import KAMI, PLAIN, file_of, merge_lists, segment_file, texts, tiny_blocks

from subword_tools import (
    BpeError,
    Codes,
    Input,
    Segmenter,
    count_words,
    remove_bpe_file,
)

CELLS = st.just("") | texts(PLAIN, gaps=[" ", "  ", "\r"])


@given(
    st.lists(st.lists(CELLS, min_size=4, max_size=4), min_size=1, max_size=4),
    st.sets(st.integers(1, 3), min_size=1),
    merge_lists(PLAIN),
    st.sampled_from(["", "\n"]),
)
def test_only_the_chosen_columns_are_text(rows, columns, merges, end):
    end = "\n" if len(rows) == 1 else end  # or its CRs would be taken for line ends
    assume("".join(rows[0]).count("\r") < 20)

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
def test_rows_that_end_in_cr_are_refused():
    with pytest.raises(BpeError, match="CR alone"):
        count_words(Input(file_of("a\tb\rc\td\r"), columns=[1]))


@pytest.mark.parametrize("size", [4, 1000])
@pytest.mark.parametrize("row", ["a\tb", "a\tb\tc\td"])
def test_a_row_of_another_width_is_refused(row, size):
    source = Input(file_of("a\tb\tc\n" * 30 + row), columns=[1])
    with tiny_blocks(size), pytest.raises(BpeError, match=r":31\b.*tab inside a sentence"):
        segment_file(Segmenter(KAMI), source)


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
