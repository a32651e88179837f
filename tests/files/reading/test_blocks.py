"""Reading text: encodings, bad bytes, limits, and files that are not text."""

import codecs
from pathlib import Path
from unittest import mock

import naive
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import KAMI, file_of, odd_bytes, saved, segment_file, texts, tiny_blocks

from subword_tools import (
    BpeError,
    Codes,
    Input,
    Segmenter,
    count_words,
)
from subword_tools.files.reading.blocks import read_blocks


@given(odd_bytes, st.sampled_from(["utf-8", "utf-8-sig", "utf-16-be", "cp1250"]), st.integers(1, 9))
def test_a_bad_byte_names_its_line(data, encoding, block_size):
    decoder = codecs.getincrementaldecoder(encoding)
    marked = decoder("replace").decode(data, final=True)
    source = Input(file_of(data), encoding=encoding)
    with tiny_blocks(block_size):
        if marked == decoder("ignore").decode(data, final=True):
            assert count_words(source) == naive.count(marked.removeprefix("\ufeff"))
        elif "\ufffd" not in decoder("ignore").decode(data, final=True):
            line = marked.partition("\ufffd")[0].count("\n") + 1
            with pytest.raises(BpeError, match=f"^<text>:{line}: .*`encoding`"):
                count_words(source)


@given(odd_bytes, st.sampled_from(["replace", "ignore"]), st.integers(1, 9))
def test_errors_go_to_the_codec(data, errors, block_size):
    with tiny_blocks(block_size):
        counted = count_words(Input(file_of(data), errors=errors))
    assert counted == naive.count(data.decode(errors=errors))


@given(texts(), st.sampled_from(["utf-16", "utf-32", "gb18030", "utf-8-sig"]), st.integers(1, 9))
def test_named_encodings(text, encoding, block_size):
    segmenter = Segmenter(KAMI)
    with tiny_blocks(block_size):
        source = Input(file_of(text.encode(encoding)), encoding=encoding)
        assert segment_file(segmenter, source) == segmenter.segment(text)


@given(st.text("aaaa \r\n", max_size=60), st.integers(1, 12))
def test_limits_are_exact(text, block_size):
    too_long = max(map(len, ["", *naive.count(text)])) > 6 or max(map(len, text.split("\n"))) > 15
    with (
        tiny_blocks(block_size),
        mock.patch.multiple("subword_tools.files.reading.blocks", MAX_WORD=6, MAX_LINE=15),
    ):
        if too_long:
            with pytest.raises(BpeError, match="longer than"):
                count_words(file_of(text))
        else:
            assert count_words(file_of(text)) == naive.count(text)


def test_files_of_the_wrong_kind_are_refused():
    with pytest.raises(BpeError, match="byte-level"):
        Codes.load(["#version: 0.2", "Ġ t"])
    with pytest.raises(BpeError, match="no entry ends in '@@'"):
        Segmenter(KAMI, vocabulary=[f"word{number}" for number in range(100)])


@pytest.mark.one_engine
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["kami toru\n", "ками тору\n"])
def test_utf16_without_a_mark_is_refused(text, encoding):
    with pytest.raises(BpeError, match=f"UTF-16.*{encoding}"):
        count_words(file_of(text.encode(encoding)))


@pytest.mark.one_engine
@pytest.mark.parametrize(
    "text",
    ["\0" * 4, "\0" * 40 + " a" * 480, "a " * 512 + "a\0 \0" * 2000],
    ids=["only NULs", "a run of them", "beyond the sample"],
)
def test_other_nuls_are_text(text):
    assert count_words(file_of(text)) == naive.count(text)


@pytest.mark.one_engine
@pytest.mark.parametrize(
    ("start", "advice"),
    [
        (b"\xff\xfea\0", "is UTF-16"),
        (b"\xfe\xff\0a", "is UTF-16"),
        (b"\xff\xfe\0\0a\0\0\0", "name its exact"),
        (b"\x93NUMPY", "is a NumPy array"),
        (b"a\x93NUMPY", "name its exact"),
    ],
)
def test_the_first_bytes_choose_the_advice(start, advice):
    with pytest.raises(BpeError, match=advice):
        count_words(file_of(start))


@pytest.mark.one_engine
def test_only_a_file_that_another_follows_gains_a_line_end(folder):
    paths = [Path(saved("a", "kami")), Path(saved("b", "toru\n")), Path(saved("c", "kami"))]
    assert segment_file(Segmenter(KAMI), paths) == "kami\ntoru\nkami"
    assert segment_file(Segmenter(KAMI), [paths[0]] * 2) == "kami\nkami"


@pytest.mark.one_engine
def test_the_settings_of_an_input_reach_each_of_its_files(folder):
    paths = [Path(saved("a", b"\xe9\n")), Path(saved("b", b"\xe9\n"))]
    assert count_words(Input(paths, encoding="latin-1")) == {"é": 2}
    assert count_words(Input(paths, errors="replace")) == {"\ufffd": 2}


@pytest.mark.one_engine
@pytest.mark.parametrize(("unit", "problem"), [("a", "a word"), ("a ", "the line")])
def test_a_limit_that_is_passed_late_has_its_line(unit, problem):
    with (
        tiny_blocks(4),
        mock.patch.multiple("subword_tools.files.reading.blocks", MAX_WORD=6, MAX_LINE=15),
        pytest.raises(BpeError, match=f"^<text>:21: {problem} is longer"),
    ):
        count_words(file_of("a\n" * 20 + unit * 9))


@pytest.mark.parametrize("block_size", range(1, 9))
@pytest.mark.parametrize("gap", [" ", "\r", "\n"])
def test_each_word_has_the_whole_limit_to_itself(gap, block_size):
    with tiny_blocks(block_size), mock.patch("subword_tools.files.reading.blocks.MAX_WORD", 6):
        assert count_words(file_of(f"aaaaaa{gap}" * 20)) == {"aaaaaa": 20}


@pytest.mark.one_engine
@pytest.mark.parametrize("name", ["text", "vocab.json", "codes.gz"])
def test_a_git_lfs_pointer_is_named(name, folder):
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{7:064}\nsize 259026\n"
    with pytest.raises(BpeError, match=f"{name}: this is a Git LFS pointer"):
        list(read_blocks(saved(name, pointer)))


@pytest.mark.one_engine
def test_a_byte_order_mark_alone_is_no_line(folder):
    files = [Path(saved("mark", "\ufeff")), Path(saved("text", "kami\n"))]
    assert b"".join(block.data for block in read_blocks(files)) == b"kami\n"
