"""More threads than cores, on tables that they share. CI also runs this under ThreadSanitizer."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import KAMI, random_text, segment_file, tiny_blocks, tiny_word_cache

from subword_tools import Encoder, Segmenter, count_words
from subword_tools.files import threads

TEXT = random_text()


@pytest.fixture(autouse=True)
def many_cores(folder, monkeypatch):
    monkeypatch.setattr(threads, "usable_cores", lambda: 8)
    Path("text").write_bytes(TEXT.encode())


@pytest.mark.parametrize("words", [64, 1 << 20])
@pytest.mark.parametrize("dropout", [0, 0.1])
@pytest.mark.parametrize("options", [{}, {"raw": True}, {"vocabulary": ["ka@@"]}])
def test_threads_share_a_word_cache(options, dropout, words):
    expected = Segmenter(KAMI, **options).segment(TEXT, dropout=dropout, seed=1)
    with tiny_blocks(2000), tiny_word_cache(words):
        segmenter = Segmenter(KAMI, **options)
        assert segment_file(segmenter, "text", dropout=dropout, seed=1) == expected


def test_threads_share_the_counts():
    with tiny_blocks(1000):
        assert [*count_words("text").items()] == Counter(TEXT.split()).most_common()


def test_callers_threads_share_an_encoder():
    def encoder():
        return Encoder(Segmenter(KAMI), count_words(["ka@@ mi k@@ a"]), toolkit="fairseq")

    with ThreadPoolExecutor(8) as pool:
        assert [*pool.map(encoder().encode, TEXT.split("\n"))] == [
            *map(encoder().encode, TEXT.split("\n"))
        ]
