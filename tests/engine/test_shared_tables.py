"""More threads than cores, on tables that they share. CI also runs this under ThreadSanitizer."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import KAMI, random_text, segment_file, tiny_blocks, tiny_word_cache

from subword_tools import BpeError, Encoder, Segmenter, count_words, learn

TEXT = random_text()


@pytest.fixture(autouse=True)
def many_cores(folder, monkeypatch):
    monkeypatch.setattr("subword_tools.files.threads.workers.usable_cores", lambda: 8)
    Path("text").write_bytes(TEXT.encode())


@pytest.mark.parametrize("words", [64, 1 << 20])
@pytest.mark.parametrize("dropout", [0, 0.1])
@pytest.mark.parametrize("options", [{}, {"raw": True}, {"vocabulary": ["ka@@"]}])
def test_threads_share_a_word_cache(options, dropout, words):
    expected = Segmenter(KAMI, **options).segment(TEXT, dropout=dropout, seed=1, line=1)
    with tiny_blocks(2000), tiny_word_cache(words):
        segmenter = Segmenter(KAMI, **options)
        assert segment_file(segmenter, "text", dropout=dropout, seed=1) == expected


def test_threads_share_the_counts():
    with tiny_blocks(1000):
        assert [*count_words("text").items()] == Counter(TEXT.split()).most_common()


def test_threads_add_up_a_count_list():
    Path("list").write_text("".join(f"{word} 3\n" for word in TEXT.split()), encoding="utf-8")
    with tiny_blocks(1000):
        counted = count_words("list", table=True)
    assert [*counted.items()] == Counter(TEXT.split() * 3).most_common()


def test_threads_share_the_counts_of_pieces():
    segmenter = Segmenter(KAMI)
    expected = Counter(segmenter.segment(TEXT).split()).most_common()
    with tiny_blocks(100):
        assert [*segmenter.count_pieces(count_words("text")).items()] == expected


def test_a_sum_that_passes_the_limit_on_a_worker_is_refused():
    Path("list").write_text(f"a {2**58}\n" * 400)
    with tiny_blocks(100), pytest.raises(BpeError, match=r"2\^63"):
        count_words("list", table=True)


@pytest.mark.parametrize("workers", [2, 3, 8])
def test_threads_share_the_merges(workers):
    expected = learn(count_words("text", workers=1), 1500)
    with tiny_blocks(100):
        assert learn(count_words("text", workers=workers), 1500) == expected


def test_callers_threads_share_an_encoder():
    def encoder():
        return Encoder(Segmenter(KAMI), count_words(["ka@@ mi k@@ a"]), toolkit="fairseq")

    with ThreadPoolExecutor(8) as pool:
        assert [*pool.map(encoder().encode, TEXT.split("\n"))] == [
            *map(encoder().encode, TEXT.split("\n"))
        ]


def test_callers_threads_share_the_shapes_of_pieces():
    def encoder():
        return Encoder(Segmenter(KAMI), count_words(["ka@@ mi k@@ a"]), toolkit="fairseq")

    lines = TEXT.split("\n")
    with ThreadPoolExecutor(8) as pool:
        assert [*pool.map(encoder().pieces, lines)] == [*map(encoder().pieces, lines)]
