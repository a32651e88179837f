"""Text, codes and tables as people really have them, and as no one should."""

import codecs
import lzma
import re
from itertools import product
from unittest import mock

import naive
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import CODES, KAMI, PUBLIC, file_of, segment_file, texts, tiny_blocks

from subword_tools import (
    BpeError,
    BpeWarning,
    Codes,
    Input,
    Segmenter,
    Vocabulary,
    count_words,
    learn,
    remove_bpe,
)
from subword_tools.engine import kernels
from subword_tools.model.codes_formats import are_clean_merges

SAVED_AS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "no last newline": str.rstrip,
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n \n\t\n"),
    "padding": lambda text: text.replace(" ", "  ").replace("\n", " \n "),
}
EDGE_BYTES = (
    b"\0\n a\x7f\x80\x8f\x90\x9f\xa0\xbf\xc0\xc1\xc2\xdf\xe0\xe1\xed\xef\xf0\xf1\xf4\xf5\xff"
)
odd_bytes = st.lists(
    st.sampled_from([*(bytes([b]) for b in EDGE_BYTES), b"x" * 31, "ż山😀".encode()])
).map(b"".join)
FRAGMENTS = [
    "#version: 0.2",
    "#version: 0.1",
    "#",
    "v3;",
    "a",
    "b",
    "</w>",
    "7",
    "0",
    "9" * 19,
    "-",
]
odd_files = st.lists(st.sampled_from([*FRAGMENTS, *"   \n\n\n\r\t\0\ufeff"])).map("".join)


@pytest.mark.parametrize("saved", SAVED_AS)
def test_lists_however_they_are_saved(saved):
    save = SAVED_AS[saved]
    assert Codes.load(file_of(save(CODES))) == KAMI
    assert Codes.load(file_of(save("k a 9\nm i</w> 8\n"))) == KAMI[:2]
    assert Vocabulary.load(file_of(save("ka 5\nto 3\n")), threshold=4) == {"ka": 5}
    assert count_words(file_of(save("ka 5\nto 3\nka 1\n")), table=True) == {"ka": 6, "to": 3}
    assert count_words(file_of(save("5 ka\n3 to\n")), counts_first=True) == {"ka": 5, "to": 3}


@pytest.mark.parametrize(
    ("text", "merges", "version"),
    [
        ("#version: 0.2 - trained elsewhere\nk a\n", [("k", "a")], "0.2"),
        ("#version: 0.2\n# made by a tool\n# x\n", [("#", "x")], "0.2"),
        ("#version: 0.2.0\n# x\n", [("#", "x")], "0.2"),
        ("#version: 0.2\n", [], "0.2"),
        ("#version: 0.2\n\t \xa0\n", [("\t", "\xa0")], "0.2"),
        ("#version: 0.1\na </w>\nk a</w>\n", [("a", "</w>"), ("k", "a</w>")], "0.1"),
        ("#version: 0.1\nk a</w>\n", [("k", "a</w>")], "0.2"),
        ("k a\n1 2\n", [("k", "a"), ("1", "2")], "0.1"),
        ("v3;false;true;false;<w>;</w>\ne </w>\n", [("e", "</w>")], "0.1"),
    ],
)
def test_dialects(text, merges, version):
    assert Codes.load(file_of(text)) == Codes(merges, version=version)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#version: 0.2 byte\n", ":1: byte-level"),
        ("#version: 0.3\n", ":1: codes version '0.3'"),
        ("v3;true;true;false;<w>;</w>\n", "OpenNMT codes with a word-start"),
        ("v3;false;true;true;<w>;</w>\n", "OpenNMT codes with case"),
        ("v3;false;false;false;<w>;</w>\n", "OpenNMT codes with no word-end"),
        ("kami 9\r\ntoru 4\r\n", "vocabulary"),
        ("#version: 0.2\n# a remark\n\nk a\noops\n", ":5: expected two symbols, found 1"),
        ("k a 9\nm i\n", ":2: expected two symbols and a count"),
        (CODES.encode("utf-16"), ":1: .*UTF-16.*save it as UTF-8"),
    ],
)
def test_codes_are_refused_by_name(text, message):
    with pytest.raises(BpeError, match=message):
        Codes.load(file_of(text))


def test_clean_merges_are_two_symbols_and_one_space_a_line():
    for size in range(9):
        for text in map(bytes, product(b"a \r\n", repeat=size)):
            assert are_clean_merges(text) == bool(re.fullmatch(rb"(a+ a+\n)*", text)), text


def test_empty_codes_warn():
    with pytest.warns(BpeWarning, match="empty"):
        assert Segmenter(file_of("")).segment("ka") == "k@@ a"


@pytest.mark.skipif(not PUBLIC.exists(), reason="other projects' published files are not here")
@pytest.mark.parametrize(
    ("name", "header_lines", "version"),
    [
        ("v02_openai_gpt.codes", 1, "0.2"),
        ("v02_smiles.codes", 1, "0.2"),
        ("v01_neuralmonkey.codes", 0, "0.1"),
        ("fastbpe_biogpt.codes", 0, "0.2"),
        ("fastbpe_tabs_codegen.codes", 0, "0.2"),
        ("hf_clip.merges.txt", 1, "0.2"),
        ("lua_suffix.codes", 1, "0.1"),
    ],
)
def test_published_codes(name, header_lines, version):
    path = PUBLIC / "codes" / name
    lines = path.read_bytes().decode().rstrip("\n").split("\n")[header_lines:]
    merges = [tuple(line.split(" ")[:2]) for line in lines]
    text = "the lowest prices Cc1ccccc1 return\tx"
    assert Codes.load(path) == Codes(merges, version=version)
    assert Segmenter(path).segment(text) == naive.segment(text, merges, version)


def test_tables():
    assert count_words(["a\tb\t5", "\t 2", "007 007", "z 0"], table=True) == {
        "a\tb": 5,
        "\t": 2,
        "007": 7,
        "z": 0,
    }
    assert count_words(["      3 ", "     12 4"], counts_first=True) == {"4": 12}
    assert list(Vocabulary.load(["ka@@", "mi"])) == ["ka@@", "mi"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("ka", ":2: expected a word and a count"),
        ("ka -1", ":2: expected"),
        ("ka 1.5", ":2: expected"),
        ("ka to 3", ":2: expected"),
        ("   3 ka", ":2: .*`counts_first`"),
        (f"ka {2**63}", ":2: the count passes"),
        ("ka " + "9" * 5000, ":2: the count passes"),
        (f"to {2**63 - 1}", "a sum of counts passes"),
    ],
)
def test_bad_table_lines(line, message):
    with pytest.raises(BpeError, match=message):
        count_words(["to 1", line], table=True)
    with pytest.raises(BpeError, match=message):
        Vocabulary.load(["to 1", line], threshold=1)


@given(odd_files)
def test_any_file_is_read_or_refused_in_one_line(text):
    readers = [
        lambda file: Segmenter(file),
        lambda file: Segmenter(KAMI, vocabulary=file),
        lambda file: Segmenter(learn(count_words(file, table=True), 9)),
        lambda file: Segmenter(learn(count_words(file, counts_first=True), 9)),
    ]
    for read in readers:
        try:
            result = remove_bpe(read(file_of(text)).segment("ab7 a</w>b"))
        except BpeError as error:
            result = str(error)
        assert result == "ab7 a</w>b" or (result.startswith("<text>:") and "\n" not in result)


@given(odd_bytes)
def test_utf8_check_agrees_with_python(data):
    assert kernels.is_utf8(data) == (data.decode(errors="ignore").encode() == data)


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
        mock.patch.multiple("subword_tools.files.blocks", MAX_WORD=6, MAX_LINE=15),
    ):
        if too_long:
            with pytest.raises(BpeError, match="longer than"):
                count_words(file_of(text))
        else:
            assert count_words(file_of(text)) == naive.count(text)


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


def test_files_of_the_wrong_kind_warn():
    with pytest.warns(BpeWarning, match="byte-level"):
        Codes.load(["#version: 0.2", "Ġ t"])
    with pytest.warns(BpeWarning, match="no entry ends in '@@'"):
        Segmenter(KAMI, vocabulary=map(str, range(100)))
