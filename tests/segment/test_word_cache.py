"""Word caches start afresh when they are full."""

import io

import pytest
from support import KAMI, segment_file, tiny_blocks, tiny_word_cache

from subword_tools import Input, Segmenter
from subword_tools.engine import kernels
from subword_tools.segment.pipeline import Pipeline


@pytest.mark.parametrize(
    ("options", "word_regex", "result"),
    [
        ({"glossaries": [r"\d+"]}, None, "kami@@ {0}{1}"),
        ({"protect": [f"{n:02}" for n in range(100)]}, None, "kami@@ {0}{1}"),
        ({}, r"[a-z]+|\d", "kami {0} {1}"),
        (
            {"vocabulary": ["ka@@", "m@@", "i@@"], "byte_fallback": True},
            None,
            "ka@@ m@@ i@@ <0x3{0}>@@ <0x3{1}>",
        ),
    ],
    ids=["glossaries", "protect", "word-regex", "byte-fallback"],
)
def test_words_that_come_back_after_the_cache_was_full(options, word_regex, result):
    numbers = [f"{n:02}" for n in range(100)] * 3
    source = Input([f"kami{number}" for number in numbers], word_regex=word_regex)
    with tiny_blocks(30), tiny_word_cache(8):
        segmented = segment_file(Segmenter(KAMI, **options), source, workers=1)
    assert segmented.splitlines() == [result.format(*number) for number in numbers]


@pytest.mark.one_engine
@pytest.mark.parametrize(
    "options",
    [{}, {"vocabulary": ["ka@@", "to@@", "1@@"]}, {"raw": True}, {"glossaries": ["12"]}],
    ids=["plain", "vocabulary", "raw", "glossaries"],
)
def test_text_whose_words_never_repeat_keeps_its_gaps(options):
    """The native engine passes the cache by for most of such a text."""
    gaps = [" ", "  ", " \n ", "\r\n", "\r", " ", "\n"]
    text = "".join(f"kamitoru{number}{gaps[number % 7]}" for number in range(20_000))
    with tiny_word_cache(1024):
        at_once = Segmenter(KAMI, **options).segment(text)
    lines = io.StringIO(text, newline="\n")
    assert at_once == "".join(map(Segmenter(KAMI, **options).segment, lines))


def test_a_token_that_new_words_share_is_merged_once():
    merged = []

    def note(tokens):
        merged.extend(tokens.split())
        return tokens

    pipeline = Pipeline(Segmenter(KAMI, raw=True).core.model, merger=kernels.Function(note))
    assert pipeline.run(b"kami,\n") == b"kami @@,\n"
    assert pipeline.run(b"(kami) kami\n") == b"(@@ kami @@) kami\n"
    assert merged.count(b"kami") == 1
