"""Strings that are never split."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import KAMI, file_of

from subword_tools import (
    BpeError,
    Segmenter,
)
from subword_tools.segment import protected_strings
from subword_tools.segment.protected_strings import Protected


@given(st.sets(st.text("ab.", min_size=1, max_size=11), min_size=1), st.text("ab.", min_size=1))
def test_the_longest_protected_string_wins(strings, word):
    def cut(word):
        found = [(-len(s), word.find(s), s) for s in strings if s in word]
        if not found:
            return [word] if word else []
        before, string, after = word.partition(min(found)[2])
        return [*cut(before), string, *cut(after)]

    assert Protected(frozenset(strings)).cut(word) == cut(word)


@pytest.mark.one_engine
def test_a_long_list_gets_its_full_pattern_only_in_a_long_text(monkeypatch):
    monkeypatch.setattr(protected_strings, "_QUICK_TO_COMPILE", 2)
    monkeypatch.setattr(protected_strings, "_SHORT_TEXT", 6)
    matcher = protected_strings.protected_matcher(frozenset(["<a>", "<b>", "[c]"]))
    (search,) = matcher.searches
    parts = [("<x", False), ("<a>", True), ("[c]", True)]

    assert matcher.cut("<x<a>[c]") == parts
    assert search("<x")
    assert matcher.cut("<x<a>[c]") == parts  # the pattern changes within this word
    assert not search("<x")
    assert matcher.cut("<x<a>[c]") == parts


def test_protected_strings_outrank_glossaries_vocabulary_and_dropout():
    segmenter = Segmenter(KAMI, protect=["a1b", "(?"], glossaries=[r"\d+"], vocabulary=["k@@"])
    for each in segmenter, pickle.loads(pickle.dumps(segmenter)):
        assert each.segment("ka1b22 (?ka", dropout=1) == "k@@ a1b@@ 22 (?@@ k@@ a"


@pytest.mark.one_engine
@pytest.mark.parametrize(
    ("content", "message"),
    [
        (" \t\n\n", "is empty"),
        ("a\tb\n", "holds a tab"),
        ("<2de>,<2fr>\n", "commas"),
        ("a@@\n", "cannot be protected"),
    ],
)
def test_a_list_that_would_not_protect_what_it_names_is_refused(content, message):
    with pytest.raises(BpeError, match=message):
        Segmenter(KAMI, protect=file_of(content))


@pytest.mark.one_engine
@pytest.mark.parametrize("lines", [["1,000"], ["ab,cd", "ab,cd"], ["ab,cd", "<b>"]])
def test_a_string_may_hold_a_comma(lines):
    assert Segmenter(KAMI, protect=lines).segment(lines[0]) == lines[0]


@pytest.mark.one_engine
def test_a_late_string_with_a_space_is_refused_with_its_line(many_blocks):
    with pytest.raises(BpeError, match=r":61: 'a b' holds a space"):
        Segmenter(KAMI, protect=[" ab\t"] * 60 + ["a b"])
