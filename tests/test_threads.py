"""More threads than cores, on tables that they share. CI also runs this under ThreadSanitizer."""

import gzip
import io
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import naive
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import KAMI, segment_file, texts, tiny_blocks, tiny_word_cache

from subword_tools import BpeError, Encoder, Input, Segmenter, count_words
from subword_tools.files import cores, ranges, threads


def random_text():
    draw = random.Random(1)
    words = ["".join(draw.choices("kamitoruż,", k=draw.choice([2, 3, 6, 20]))) for _ in range(4000)]
    return "".join(" ".join(draw.choices(words, k=8)) + "\n" for _ in range(1500))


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


@given(texts(), st.integers(1, 30), st.booleans())
def test_a_file_read_by_ranges_is_the_same_text(text, size, bom):
    Path("t").write_bytes(b"\xef\xbb\xbf" * bom + text.encode())
    segmenter, progress = Segmenter(KAMI), []
    with tiny_blocks(size):
        result = segment_file(segmenter, Input("t", progress=progress.append), dropout=0.3, seed=2)
        assert dict(count_words("t")) == naive.count(text)
    assert result == segmenter.segment(text, dropout=0.3, seed=2)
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


@pytest.mark.parametrize(
    ("membership", "files", "expected"),
    [
        ("0::/\n", {"cpu.max": "250000 100000\n"}, 3),
        ("0::/a/b\n", {"a/cpu.max": "400000 100000\n", "a/b/cpu.max": "max 100000\n"}, 4),
        ("0::/\n", {"cpu.max": "max 100000\n"}, 64),
        (
            "3:cpu,cpuacct:/docker/1\n2:memory:/\n",
            {
                "cpu,cpuacct/cpu.cfs_quota_us": "50000\n",
                "cpu,cpuacct/cpu.cfs_period_us": "100000\n",
            },
            1,
        ),
        ("3:cpu:/\n", {"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, 64),
    ],
)
def test_a_containers_quota_limits_the_cores(membership, files, expected, monkeypatch):
    for name, content in {"membership": membership, **files}.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(content)
    monkeypatch.setattr(cores, "_MEMBERSHIP", "membership")
    monkeypatch.setattr(cores, "_GROUPS", ".")
    monkeypatch.setattr(cores, "_quotas", cores._quotas.__wrapped__)
    monkeypatch.setattr(cores.system, "cores_allowed", lambda: 64)
    assert cores.usable_cores() == expected
