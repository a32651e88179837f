"""Test sentences are found however they are spaced or composed."""

import io
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from subword_tools import Input, clean

# Marks of several classes, letters that NFC composes or replaces, and white space.
LETTERS = list(
    "ae é\u0301\u0323\u0316\u0e38\u0e48\u212bÅ가\u1100\u1161\u11a8\xa0\u3000\U0002f800丽"
)
lines = st.text(LETTERS, max_size=5)


def plain(line):
    return unicodedata.normalize("NFC", line).split()


@given(st.lists(lines, min_size=1, max_size=9), st.sampled_from(["NFC", "NFD"]), st.integers(0, 9))
def test_lines_are_equal_if_their_words_are_in_nfc(corpus, form, count):
    tests = [unicodedata.normalize(form, line) for line in ["x", *corpus[:count]]]
    output = io.StringIO()
    clean([corpus], [output], exclude=[tests])
    kept = [line for line in corpus if plain(line) not in [[], *map(plain, tests)]]
    assert output.getvalue() == "".join(f"{line}\n" for line in kept)


def test_every_character_is_found_in_its_other_forms():
    characters = map(chr, range(0x80, sys.maxunicode + 1))
    composed = [each for each in characters if not unicodedata.is_normalized("NFD", each)]
    tests = [f"a {each}" for each in composed]
    corpus = tests + [unicodedata.normalize("NFD", line) for line in tests]
    assert clean([corpus], [io.StringIO()], exclude=[tests])["kept"] == 0


@pytest.mark.parametrize(
    "form", ["a\tcat", "a cat\t", "\ufeffa cat", "a\u202fcat\r\n", "a c\xadat", "a cat ||| kot"]
)
def test_the_other_form_may_be_in_either_file(form):
    for line, test in (form, "a cat"), ("a cat", form):
        output = io.StringIO()
        clean([["a cats", line]], [output], exclude=[[test]])
        assert output.getvalue() == "a cats\n"


def test_a_word_regex_sees_the_composed_text():
    corpus = Input(["cafe\u0301!", "cafe"], word_regex="[a-zé]+")
    output = io.StringIO()
    clean([corpus], [output], exclude=[["café"]])
    assert output.getvalue() == "cafe\n"


@pytest.mark.parametrize(("cell", "quoted"), [("a", '"a"'), ('"No," I said', '"""No,"" I said"')])
def test_a_spreadsheet_may_have_quoted_either_file(cell, quoted):
    for line, test in (cell, quoted), (quoted, cell):
        corpus = Input([f"{line}\tx\r\n", "b\tx\r\n"], columns=[1, 2])
        assert clean([corpus], [io.StringIO()], exclude=[[test]])["kept"] == 1
