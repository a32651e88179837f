"""Codes: their dialects, what is refused, and how they behave in Python."""

import re
from itertools import product

import naive
import pytest
from support import CODES, KAMI, PUBLIC, file_of

from subword_tools import (
    BpeError,
    BpeWarning,
    Codes,
    Segmenter,
)
from subword_tools.model.formats.codes_formats import are_clean_merges


def test_codes_are_a_sequence():
    assert (len(KAMI), KAMI[0], KAMI[-1]) == (6, ("k", "a"), ("to", "ru</w>"))
    assert KAMI[:1] == Codes([("k", "a")]) != Codes([("k", "a")], version="0.1")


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
        (CODES.encode("utf-16"), ".*UTF-16.*save it as UTF-8"),
    ],
)
def test_codes_are_refused_by_name(text, message):
    with pytest.raises(BpeError, match=message):
        Codes.load(file_of(text))


def test_clean_merges_are_two_symbols_and_one_space_a_line():
    for size in range(9):
        for text in map(bytes, product(b"a \r\n", repeat=size)):
            assert are_clean_merges(text) == bool(re.fullmatch(rb"(a+ a+\n)*", text)), text


def test_empty_codes_are_refused_unless_they_have_a_header():
    with pytest.raises(BpeError, match="empty"):
        Segmenter(file_of(""))
    assert Segmenter(file_of("#version: 0.2\n")).segment("ka") == "k@@ a"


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


@pytest.mark.one_engine
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("v3;false;true;false;<w>;</e>\n", "a word-end marker other than"),
        ("k a 9\nm i x\n", ":2: expected two symbols and a count"),
        ("\n\n#version: 0.2\noops\n", ":4: expected two symbols"),
        ("#version: 0.2\n# subword-tools: raw new\n", ":2: the mode 'new'"),
        ('{"model": {"merges": []}}', "this is JSON"),
        ("<unk>\t0\ns\t-4\n", "SentencePiece vocabulary"),
    ],
)
def test_each_fault_of_codes_is_named(text, message):
    with pytest.raises(BpeError, match=message):
        Codes.load(file_of(text))


@pytest.mark.one_engine
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("text", "given", "size", "version"),
    [
        ("#version: 0.2\n" + "a b\n" * 49, None, 49, "0.2"),
        ("#version: 0.2\n" + "a b\n" * 50, "0.2", 50, "0.2"),
        ("#version: 0.2\n" + "a b\n" * 50 + "a b</w>\n", None, 51, "0.2"),
        ("#version: 0.1\n" + "a b\n" * 50, None, 50, "0.1"),
        ("#version: 0.2\n▁ b\n" + "a b\n" * 4, None, 5, "0.2"),
        ("#version: 0.2\n## ###\n", None, 1, "0.2"),
        ("kami 9\n", "0.1", 1, "0.1"),
        ("a</w> 9\n", None, 1, "0.1"),
        ("k a</w>\n", "0.1", 1, "0.1"),
    ],
    ids=range(9),
)
def test_codes_just_short_of_suspicion_load_quietly(text, given, size, version):
    codes = Codes.load(file_of(text), version=given)
    assert (len(codes), codes.version) == (size, version)


@pytest.mark.one_engine
@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("#version: 0.2 - by huggingface\nk a\n", "no merge ends a word"),
        ("#version: 0.2\nĠ b\n" + "a b\n" * 3, "GPT-2"),
    ],
)
def test_the_least_that_makes_codes_suspicious(text, problem):
    with pytest.raises(BpeError, match=problem):
        Codes.load(file_of(text))
    assert Codes.load(file_of(text), version="0.2").version == "0.2"


@pytest.mark.one_engine
def test_codes_that_lost_their_header_are_read_as_what_they_are():
    with pytest.warns(BpeWarning, match="read as version 0.2"):
        assert Codes.load(file_of("k a</w>\n")).version == "0.2"


@pytest.mark.one_engine
def test_a_slice_keeps_the_version_and_the_mode():
    codes = Codes([("a", "b"), ("c", "d")], version="0.1", fold_case=True)[1:]
    assert bytes(codes) == b"#version: 0.1\n# subword-tools: raw fold-case\nc d\n"
    assert repr(codes) == "<Codes: 1 merges, version 0.1, raw fold-case>"
    assert codes != bytes(codes)


@pytest.mark.one_engine
def test_only_the_remark_under_a_header_states_the_mode():
    assert Codes.load(["#version: 0.2", "# subword-tools: fold-case"]).raw
    assert not Codes.load(["#version: 0.2", "# another tool: raw"]).raw
    assert not Codes.load(["#version: 0.2", "# subword-tools:"]).raw


@pytest.mark.one_engine
def test_a_bare_list_of_merges_is_refused():
    with pytest.raises(TypeError, match="wrap a list of merges"):
        Segmenter(["k a", ("m", "i")])
