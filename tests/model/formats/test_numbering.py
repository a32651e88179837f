"""Each row of a vocabulary file gets the id that its toolkit gives it, or is refused."""

import json
from pathlib import Path

import pytest
from support import saved

from subword_tools import BpeError, Vocabulary, export
from subword_tools.model.formats.numbering import read_id_table

pytestmark = [pytest.mark.one_engine, pytest.mark.usefixtures("folder")]

FAIRSEQ = "<s>|<pad>|</s>|<unk>"
# Marian writes the first of these in ways that YAML forbids. The others need quotes, or seem to.
AWKWARD = ["\x85k", "a\x85b", "\u2028@@", "\u2029", "x\ufffe", "\x7f", '"\u2028', "\\\u2028"]
AWKWARD += ["\x9f", "a\tb", "\xa0", "null", "no", "1", "\\", "'", "a:", "#", "---", "?a", "😀"]
AWKWARD += ["\x1b[", "\x85", "\0", "\\x41"]


def read(name, content, toolkit=None):
    return read_id_table(saved(name, content), toolkit, "@@")


def pieces_in(table):
    assert [number for _, number in table.entries] == list(range(table.size))
    return [piece for piece, _ in table.entries]


@pytest.mark.parametrize(
    ("toolkit", "content", "pieces"),
    [
        (None, "<unk>\n<s>\n</s>\na\n\n", "<unk>|<s>|</s>|a"),
        ("marian", "eos\nUNK\na\n", "eos|UNK|a"),
        ("marian", "b \na  \n", "</s>|<unk>|b|a"),
        ("marian", "b\na\n", "</s>|<unk>|b|a"),
        ("fairseq", "a 9\na 5 #fairseq:overwrite\nb 2\n", f"{FAIRSEQ}|a|a|b"),
        ("fairseq", "a 9\n 5\nb c 4\nd 2\ne 2\n", f"{FAIRSEQ}|a||b c|d|e"),
        ("fairseq", "a 4\nb 5\nc 6\n", f"{FAIRSEQ}|a|b|c"),
        ("opennmt", "a\t9\n<unk>\t5\nb\t3\n", "<blank>|<s>|</s>|a|<unk>|b"),
        ("opennmt", "<blank>\n<s>\n</s>\na\n", "<blank>|<s>|</s>|a|<unk>"),
        ("joeynmt", "a\nb\xa0\nc\n", "<unk>|<pad>|<s>|</s>|a|b\xa0|c"),
    ],
)
def test_each_row_gets_its_id(toolkit, content, pieces):
    assert pieces_in(read("v", content, toolkit)) == pieces.split("|")


@pytest.mark.parametrize(
    ("toolkit", "content", "message"),
    [
        ("marian", "a\n<unk>\n", "marian needs </s>"),
        ("marian", "</s>\n<unk>\n\nb\nc\n", "v:3: this row is empty"),
        ("marian", "</s>\n<unk>\na\na\nb\n", "'a' is listed more than once"),
        ("marian", "a 0\nb 2\nc 7\n", "marian needs"),
        ("sockeye", "<unk>\n</s>\na\n", "sockeye needs"),
        ("fairseq", "a 9\na 5\nb 2\n", "'a' twice"),
        ("fairseq", "a 9\n<unk> 5\nb 2\n", "'<unk>' twice"),
        ("opennmt", "a 9\n<unk> 5\n", "v:2: .*export"),
        ("opennmt", "a\t9\n1\xa0000\t5\n", "v:2: .*export"),
    ],
)
def test_a_file_whose_ids_are_in_doubt_is_refused(toolkit, content, message):
    with pytest.raises(BpeError, match=message):
        read("v", content, toolkit)


@pytest.mark.parametrize("toolkit", ["opennmt", "joeynmt"])
def test_the_toolkit_numbers_an_untidy_list_alike(toolkit, call):
    path = saved("v", "a\nb\nc\xa0d\ng\u2028h\ni\n")
    ours = pieces_in(read_id_table(path, toolkit, "@@"))
    if toolkit == "opennmt":
        assert ours == call("onmt_ids", path)
    else:
        assert ours == call("joeynmt_ids", path)


@pytest.mark.parametrize("numbers", [(4, 5, 6), (0, 2, 7)])
@pytest.mark.parametrize("toolkit", [None, "marian"])
def test_rising_numbers_are_kept(numbers, toolkit):
    entries = list(zip(["</s>", "<unk>", "a"], numbers, strict=True))
    content = "".join(f"{piece} {number}\n" for piece, number in entries)
    assert read("v", content, toolkit).entries == entries
    with pytest.raises(BpeError, match="it has ids"):
        Vocabulary.load("v")


def test_many_distinct_numbers_in_no_order_look_like_ids():
    content = "".join(f"w{n} {n * 7 % 31}\n" for n in range(1, 25))
    assert read("v", content).ids["w1"] == 7
    assert read("v", content + "tie 7\n", "fairseq").ids["w1"] == 4


def test_every_row_of_a_json_list_keeps_its_id():
    table = read("v.json", json.dumps(["<unk>", "a", "", "b c", "a", "\ud800", "d"]))
    assert pieces_in(table) == ["<unk>", "a", "", "b c", "a", "", "d"]
    assert table.ids == {"<unk>": 0, "a": 1, "d": 6}
    assert table.pieces[4] == "a"


def test_a_mapping_may_have_keys_that_are_no_pieces():
    table = read_id_table({"<unk>": 0, "": 1, "a b": 2, "c": 3}, None, "@@")
    assert pieces_in(table) == ["<unk>", "", "a b", "c"]


@pytest.mark.parametrize("file", [("v.json", '{"a": 1, "a": 2}'), ("v.yml", "a: 1\na: 2\n")])
def test_a_repeated_key_is_refused(file):
    with pytest.raises(BpeError, match="'a' is listed twice"):
        read(*file)


def test_fairseq_looks_up_the_last_repeat():
    assert read("v", "a 9\na 5 #fairseq:overwrite\n", "fairseq").ids["a"] == 5


def test_only_opennmt_pads():
    table = read("v", "a\t9\n", "opennmt")
    assert table.size == 5
    assert [table.pieces.get(number) for number in range(4, 9)] == ["a", "", "", "", None]
    assert 5 not in read("v", "a 9\n", "fairseq").pieces


@pytest.mark.parametrize(
    ("pieces", "roles"),
    [
        ("eos UNK a", {"end": 0, "unknown": 1}),
        ("<EOS> <GO> <UNK> a", {"end": 0, "start": 1, "unknown": 2}),
        ("<unk> UNK eos", {"unknown": 0}),
        ("eos a UNK", {}),
    ],
)
def test_nematus_tokens_are_special_only_in_their_places(pieces, roles):
    assert read("v.json", json.dumps(pieces.split())).special_ids == roles


def test_yaml_as_only_marian_writes_it():
    content = 'a: 0\n\x85k: 1\n"\\"\u2028": 2\n\\\ufffe: 3\n'.encode() + b'"\xc1\xbf": 4\n'
    assert pieces_in(read("v.yml", content)) == ["a", "\x85k", '"\u2028', "\\\ufffe", "\x7f"]
    with pytest.raises(BpeError, match="0xc1"):
        read("v.txt", b"\xc1\xbf 4\n", "fairseq")


def test_marian_reads_our_export(call):
    saved("text", "x\n")
    table = read("v.yml", export("marian", dict.fromkeys(AWKWARD, 1)))
    assert call("pymarian_ids", "v.yml") == pieces_in(table) == ["</s>", "<unk>", *AWKWARD]


def test_we_read_the_vocabulary_that_marian_writes(call):
    words = [word for word in AWKWARD if word != "\0"]
    saved("text", " ".join(words) + "\n")
    marians = call("pymarian_ids", "v.yml")
    assert sorted(marians) == sorted(["</s>", "<unk>", *words])
    assert pieces_in(read("v.yml", Path("v.yml").read_bytes())) == marians


def test_marian_numbers_a_list_by_line(call):
    saved("text", "x\n")
    table = read("v.txt", "<unk>\n<s>\n</s>\nb\na\n", "marian")
    assert call("pymarian_ids", "v.txt") == pieces_in(table)


def test_one_piece_is_found_among_ids_that_have_gaps():
    table = read_id_table({"b": 7, "<unk>": 0, "</s>": 90, "a": 2}, None, "@@")
    assert [table.piece_of(number) for number in (0, 2, 7, 90)] == ["<unk>", "a", "b", "</s>"]
