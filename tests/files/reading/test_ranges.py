"""Workers that each read their own range of a regular file."""

import gzip
import io
from pathlib import Path

import naive
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import KAMI, random_text, segment_file, texts, tiny_blocks

from subword_tools import BpeError, Input, Segmenter, count_words
from subword_tools.files.reading import ranges
from subword_tools.files.threads import workers

TEXT = random_text()


@pytest.fixture(autouse=True)
def many_cores(folder, monkeypatch):
    monkeypatch.setattr(workers, "usable_cores", lambda: 8)
    Path("text").write_bytes(TEXT.encode())


@given(texts(), st.integers(1, 30), st.booleans())
def test_a_file_read_by_ranges_is_the_same_text(text, size, bom):
    Path("t").write_bytes(b"\xef\xbb\xbf" * bom + text.encode())
    segmenter, progress = Segmenter(KAMI), []
    with tiny_blocks(size):
        result = segment_file(segmenter, Input("t", progress=progress.append), dropout=0.3, seed=2)
        assert dict(count_words("t")) == naive.count(text)
    assert result == segmenter.segment(text, dropout=0.3, seed=2, line=1)
    assert sum(progress) == Path("t").stat().st_size


def test_the_earliest_bad_range_gives_its_line():
    Path("t").write_bytes(b"kami toru\n" * 700 + b"\xff\n" * 50)
    with tiny_blocks(20), pytest.raises(BpeError, match="^t:701: byte 0xff"):
        count_words("t")


@pytest.mark.posix("reading at an offset")
def test_a_long_line_does_not_end_the_ranges():
    Path("t").write_bytes(b"a" * 40000 + b"\n" + b"kami toru\n" * 100)
    with open("t", "rb") as file:
        lines = [task.run()[1] for task in ranges.read_ranges(file, "t", 295, None)]
    assert lines == [1, 2, 32, 62]


def test_an_open_file_is_read_from_its_place_to_its_end():
    with tiny_blocks(500), open("text", "rb") as file:
        first = file.readline()
        assert sum(count_words(file).values()) == len(TEXT.split()) - len(first.split())
        assert file.read() == b""
    Path("z").write_bytes(gzip.compress(TEXT.encode()))
    with tiny_blocks(500), io.BufferedReader(gzip.open("z")) as file:
        assert count_words(file) == count_words("text")


@pytest.mark.posix("reading at an offset")
def test_a_short_read_is_not_the_end_of_the_file(monkeypatch):
    read_at = ranges.system.read_at
    monkeypatch.setattr(
        ranges.system, "read_at", lambda file, size, start: read_at(file, min(size, 7), start)
    )
    with tiny_blocks(500):
        assert dict(count_words("text")) == naive.count(TEXT)
