"""Columns, protected strings and byte fallback, alone and together."""

import io
import pickle
import re

import naive
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import KAMI, PLAIN, file_of, merge_lists, segment_file, texts, tiny_blocks, words

from subword_tools import (
    BpeWarning,
    Codes,
    Input,
    Segmenter,
    count_words,
    remove_bpe,
    remove_bpe_file,
)
from subword_tools.segment.byte_fallback import byte_pieces
from subword_tools.segment.protected_strings import Protected

CELLS = st.just("") | texts(PLAIN, gaps=[" ", "  ", "\r"])
TRICKY = ["a", "b", "山", "<0xE5>", "<0x41>", "<0x", "E5>", "\t", "@"]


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


@given(st.sets(st.text("ab.", min_size=1, max_size=11), min_size=1), st.text("ab.", min_size=1))
def test_the_longest_protected_string_wins(strings, word):
    def cut(word):
        found = [(-len(s), word.find(s), s) for s in strings if s in word]
        if not found:
            return [word] if word else []
        before, string, after = word.partition(min(found)[2])
        return [*cut(before), string, *cut(after)]

    assert Protected(frozenset(strings)).cut(word) == cut(word)


def test_protected_strings_outrank_glossaries_vocabulary_and_dropout():
    segmenter = Segmenter(KAMI, protect=["a1b", "(?"], glossaries=[r"\d+"], vocabulary=["k@@"])
    for each in segmenter, pickle.loads(pickle.dumps(segmenter)):
        assert each.segment("ka1b22 (?ka", dropout=1) == "k@@ a1b@@ 22 (?@@ k@@ a"


@given(texts(TRICKY), merge_lists(TRICKY), st.data())
def test_byte_fallback_leaves_nothing_unknown_and_is_undone(text, merges, data):
    pieces = naive.count(naive.segment(text, merges))
    known = data.draw(st.sets(st.sampled_from(list(pieces)), min_size=1))
    kept = data.draw(st.sets(words(["<0xE5>", "b"]), max_size=1))
    segmenter = Segmenter(Codes(merges), vocabulary=known, protect=kept, byte_fallback=True)
    with tiny_blocks(16):
        segmented = segment_file(segmenter, file_of(text))
    counts = naive.count(segmented)
    assert set(counts) <= {*known, *byte_pieces("@@"), *kept, *(f"{s}@@" for s in kept)}
    assert dict(segmenter.count_pieces(naive.count(text))) == counts
    if not re.search(r"@@(?![^ \r\n])", text):  # as without byte fallback
        assert remove_bpe(segmented, byte_fallback=True) == naive.collapse(text)


def test_bytes_that_spell_the_separator_come_back():
    segmented = Segmenter(KAMI, vocabulary=["kami"], byte_fallback=True).segment("@@ kami")
    assert segmented == "<0x40>@@ <0x40> kami"
    assert remove_bpe(segmented, byte_fallback=True) == "@@ kami"


@pytest.mark.parametrize("piece", ["<0xE5>", "<0x0A>", "<0x0D>", "<0x20>"])
def test_bytes_that_a_model_made_up_stay_visible(piece):
    with pytest.warns(BpeWarning, match="stay as they are"):
        assert remove_bpe(f"a@@ {piece}@@ <0x41>\n", byte_fallback=True) == f"a{piece}A\n"


@pytest.mark.parametrize(
    ("script", "out"),
    [
        (r"printf 'a!\tkami!\r\n' | apply-bpe -c C --columns 2 --word-regex '\w+'", "a!\tkami\r\n"),
        (r"printf 'a\n!' | apply-bpe -c C --columns 1 --word-regex '\w+'", "a\n\n"),
        (r"printf 'a@@ b\tc@@\td@@ e\n' | remove-bpe --columns 2,3", "a@@ b\tc\tde\n"),
        (
            r"printf 'x\tab\n' | subword-tools trace -m 0 --columns 2 | tail -n 1",
            "CORPUS [2] : a|b\n",
        ),
        (
            r"printf '\xef\xbb\xbfam \r\n\r\n' > p; echo kami | apply-bpe -c C --protect p",
            "k@@ am@@ i\n",
        ),
    ],
)
def test_commands(script, out, shell):
    assert shell(script).out == out


@pytest.mark.parametrize(
    ("script", "status", "message"),
    [
        (r"printf 'a\tb\nc\n' | apply-bpe -c C --columns 2", 1, "<stdin>:2: column 2"),
        (r"printf 'a\tb\n\n' | get-vocab --columns 2", 1, "blank"),
        (r"printf 'a\tb\nc\td@@\n' | apply-bpe -c C -s @ --columns 1,2", 0, "<stdin>:2: a word"),
        (r"echo ab | apply-bpe -c C --columns 1 -s $'\t'", 1, "gain a tab"),
        ("echo '<0x09>' | remove-bpe --columns 1 --byte-fallback", 1, "gain a tab"),
        (r"printf 'a\tb\rc\td\r' | get-vocab --columns 2", 0, "CR alone"),
        ("get-vocab --columns 0", 2, "from 1"),
        ("get-vocab --columns 2-3", 2, "commas"),
        ("learn-bpe --dict-input --columns 1", 2, "a table"),
        ("echo New York > p; apply-bpe -c C --protect p", 1, "p:1: 'New York' holds a space"),
        (r"printf 'a\t12' > p; apply-bpe -c C --protect p", 0, "only one column"),
        (": > p; apply-bpe -c C --protect p", 0, "nothing is protected"),
        ("apply-bpe -c C --byte-fallback", 2, "needs a vocabulary"),
        ("echo a > v; apply-bpe -c C --vocabulary v --byte-fallback -s ''", 2, "separator"),
    ],
)
def test_messages(script, status, message, shell):
    assert message in shell(script, status).err


def test_only_unknown_characters_become_bytes():
    segmenter = Segmenter(
        KAMI, vocabulary=["kami", "k@@", "m@@"], protect=["!"], byte_fallback=True
    )
    assert segmenter.segment("kami!") == "k@@ <0x61>@@ m@@ <0x69>@@ !"
