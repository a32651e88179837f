"""Only the chosen columns of tab-separated lines are text."""

import io

import naive
from hypothesis import given
from hypothesis import strategies as st
from support import KAMI, PLAIN, file_of, merge_lists, segment_file, texts, tiny_blocks

from subword_tools import (
    Codes,
    Input,
    Segmenter,
    count_words,
    remove_bpe_file,
)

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
