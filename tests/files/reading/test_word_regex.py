"""A pattern that selects the words of a text."""

from collections import Counter

import naive
import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st
from support import KAMI, file_of, segment_file, texts, tiny_blocks

from subword_tools import (
    Input,
    Segmenter,
    count_words,
)

PATTERNS = st.sampled_from([r"\p{L}+", r"\p{L}+|\S", "(a)(b)?", "a*", r"\d", "^."])


def matches(pattern, text):
    return [
        m[0] for word in naive.WORD.findall(text) for m in regex.finditer(pattern, word) if m[0]
    ]


@given(texts(), PATTERNS)
def test_word_regex_in_counting(text, pattern):
    with tiny_blocks(16):
        counted = count_words(Input(file_of(text), word_regex=pattern))
    assert list(counted.items()) == Counter(matches(pattern, text)).most_common()


@given(texts(), PATTERNS)
def test_word_regex_keeps_each_line(text, pattern):
    segmenter = Segmenter(KAMI)
    with tiny_blocks(16):
        lines = segment_file(segmenter, Input(file_of(text), word_regex=pattern)).split("\n")
    text += "\n" * (len(lines) > text.count("\n") + 1)  # an emptied last line gains an LF
    wanted = [segmenter.segment(" ".join(matches(pattern, line))) for line in text.split("\n")]
    assert list(map(naive.WORD.findall, lines)) == list(map(naive.WORD.findall, wanted))


@pytest.mark.parametrize(
    ("script", "out"),
    [
        ("echo ', ka ! mi .' | apply-bpe -c C $RE", "k@@ a mi\n"),
        ("printf 'kami\\n!!' | apply-bpe -c C $RE", "kami\n\n"),
        ("printf '!!' | remove-bpe $RE; printf 'a!' | remove-bpe $RE", "\na"),
        ("echo '12 kami,toru' | apply-bpe -c C --glossaries 'to' $RE", "kami to@@ ru\n"),
        ("echo 'ka@@ mi@@ ! 1' | remove-bpe $RE", "kami\n"),
        ("echo 'ab, ab!' | learn-bpe -s 1 $RE", "#version: 0.2\na b</w>\n"),
        ("echo 'ab,ab 1' | learn-bpe -s 1 --dict-input $RE", "#version: 0.2\na b</w>\n"),
        ("echo 'a, b' | subword-tools trace -m 0 $RE | tail -n 1", "CORPUS [3] : a| |b\n"),
    ],
)
def test_word_regex_on_each_command(script, out, shell):
    assert shell(rf"RE='--word-regex \p{{L}}+'; {script}").out == out
