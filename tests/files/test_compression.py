"""Compressed files, whole and damaged."""

import gzip
import io
import lzma
import random
from pathlib import Path

import pytest
from support import ROOT, tiny_blocks

from subword_tools import (
    BpeError,
    Vocabulary,
    count_words,
    remove_bpe_file,
)
from subword_tools.files import compression
from subword_tools.files.writing.outputs import open_output

TEXT = (ROOT / "data/sample.pl").read_bytes() * 200


def written_in_parts(name, size):
    """Write TEXT so many bytes at a time, and return the file's bytes."""
    with open_output(name) as write:
        for start in range(0, len(TEXT), size):
            write(TEXT[start : start + size])
    return Path(name).read_bytes()


@pytest.mark.one_engine
@pytest.mark.parametrize("name", ["text.bz2", "text.xz", "text.zst"])
def test_compressed_bytes_do_not_depend_on_the_reads(name, folder):
    assert written_in_parts(name, 4000) == written_in_parts(name, len(TEXT))


@pytest.mark.one_engine
def test_what_gzip_is_given_does_not_depend_on_the_reads(folder, monkeypatch):
    # Its bytes cannot be compared, as ISA-L now and then packs the same portions in another way.
    class Recorder(io.BytesIO):
        def write(self, portion):
            portions.append(bytes(portion))

    monkeypatch.setattr(compression, "_xopen", lambda *_: Recorder())
    given = []
    for size in 4000, len(TEXT):
        portions = []
        written_in_parts("text.gz", size)
        given.append(portions)
    assert given[0] == given[1]
    assert len(portions) > 1


@pytest.mark.one_engine
def test_a_gzip_file_holds_its_text_and_no_time(folder):
    packed = written_in_parts("text.gz", 4000)
    assert gzip.decompress(packed) == TEXT
    assert packed[4:8] == bytes(4)  # the header's time stamp


def test_a_damaged_zst_never_reads_as_other_text(folder):
    remove_bpe_file(ROOT / "data/sample.pl", "whole.zst")
    whole, words = Path("whole.zst").read_bytes(), count_words("whole.zst")
    refused = 0
    for bit in random.Random(1).sample(range(8 * len(whole)), 100):
        damaged = bytearray(whole)
        damaged[bit // 8] ^= 1 << bit % 8
        Path("damaged.zst").write_bytes(damaged)
        try:
            assert count_words("damaged.zst") == words
        except BpeError:
            refused += 1
    assert refused > 90
    Path("cut.zst").write_bytes(whole[:-9])
    with pytest.raises(BpeError, match="cannot decompress"):
        remove_bpe_file("cut.zst", io.BytesIO())


@pytest.mark.parametrize("suffix", ["gz", "bz2", "xz", "zst"])
def test_compressed_files(suffix, tmp_path):
    path = tmp_path / f"table.{suffix}"
    words = Vocabulary({f"w{n * n}": 2 for n in range(9000)})
    words.save(path)
    packed = path.read_bytes()
    assert len(packed) < len(bytes(words)) / 2
    assert Vocabulary.load(path) == words
    path.write_bytes(packed * 2)
    assert set(Vocabulary.load(path).values()) == {4}
    second_is_bad = packed + packed[:3] + b"?" * 40 + packed[43:]
    for damaged in packed[:999], packed[:-1], packed[:2], b"", bytes(words), second_is_bad:
        path.write_bytes(damaged)
        with pytest.raises(BpeError, match=f"table.{suffix}: cannot decompress"):
            Vocabulary.load(path)
    Vocabulary().save(path)
    assert not Vocabulary.load(path)


@pytest.mark.parametrize("block_size", [3, 1000])
def test_padding_between_xz_streams(block_size, tmp_path):
    (tmp_path / "f.xz").write_bytes((lzma.compress(b"ka mi\n") + bytes(8)) * 2)
    with tiny_blocks(block_size):
        assert count_words(tmp_path / "f.xz") == {"ka": 2, "mi": 2}


@pytest.mark.one_engine
def test_the_ending_may_be_in_capitals(folder):
    remove_bpe_file(["ka@@ mi"], "OUT.XZ")
    assert lzma.decompress(Path("OUT.XZ").read_bytes()) == b"kami\n"
    assert count_words("OUT.XZ") == {"kami": 1}
