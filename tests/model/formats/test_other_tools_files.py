"""Vocabularies and codes that other tools wrote are read rightly, or refused by name."""

import json
import warnings
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import CODES, KAMI, file_of

from subword_tools import BpeError, BpeWarning, Codes, Segmenter, Vocabulary, count_words, export
from subword_tools.model.vocabulary import known_pieces

PIECES = {"no": 9, "10": 8, "ka@@": 7, "null": 6, "#": 5, "a:": 4, '"': 3, "1e3": 2, "ż@@": 2}
NAMES = {"marian": "v.yml", "sockeye": "v.json", "fairseq": "v", "opennmt": "v", "joeynmt": "v"}


@pytest.mark.parametrize("toolkit", NAMES)
@given(st.lists(st.text(st.characters(codec="utf-8", categories="LMNPS"), min_size=1), max_size=5))
def test_our_exports_read_back(toolkit, folder, more):
    pieces = PIECES | dict.fromkeys([piece + "@@" for piece in more], 1)
    Path(NAMES[toolkit]).write_text(export(toolkit, pieces), "utf-8")
    assert list(known_pieces(NAMES[toolkit], "@@"))[-len(pieces) :] == list(pieces)


def test_tokenizer_json_serves_as_codes_and_as_vocabulary(folder):
    Path("tokenizer.json").write_text(export("huggingface", PIECES, codes=KAMI), "utf-8")
    assert Codes.load("tokenizer.json") == KAMI
    assert {"<unk>", "ka@@", "kami", "no"} <= set(known_pieces("tokenizer.json", "@@"))
    assert "ka+" in known_pieces("tokenizer.json", "+")


@pytest.mark.parametrize(
    ("name", "content", "pieces"),
    [
        ("v.yaml", "no: 1\n10: 0\n~: 2\n", ["10", "no", "~"]),
        ("v.json", '{"b": 2, "a": 0, "c@@": 1}', ["a", "c@@", "b"]),
        ("vocab.json", '{"<unk>": 0, "ka": 1, "mi</w>": 2}', ["<unk>", "ka@@", "mi"]),
        ("v", "a 0\nb 1\nc 2\n", ["a", "b", "c"]),
        ("v", "".join(f"{'a' * n} {n}\n" for n in range(1, 21)), ["a" * n for n in range(1, 21)]),
        ("marian.json", '"a": 0\n"b": 1\n', ["a", "b"]),
    ],
)
def test_ids_are_not_taken_for_counts(name, content, pieces, folder):
    Path(name).write_text(content)
    assert set(known_pieces(name, "@@")) == set(pieces)
    with pytest.raises(BpeError, match="it has ids"):
        Vocabulary.load(name)
    with pytest.raises(BpeError, match="ids, not counts"):
        Vocabulary.load(name, threshold=2)


def test_counts_in_other_layouts(folder):
    Path("v.json").write_text('{"a": 5, "b@@": 50}')
    assert Vocabulary.load("v.json", threshold=6) == {"b@@": 50}
    assert Vocabulary.load(file_of("a 5\n<s> 3 #fairseq:overwrite\n")) == {"a": 5, "<s>": 3}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("v", "<unk>\t0\n▁the\t-3.1\ns\t-4\n", "SentencePiece vocabulary"),
        ("v", b"\n\x0e\n\x05<unk>\x15\0\0\0\0\x18\x02\n\xff", "SentencePiece model"),
        ("v", '{"a": 0, "b": 1}', "this is JSON"),
        ("v", '"</s>": 0\n"a": 1\n', "this is YAML"),
        ("v.csv", "word,count\nthe,5\nof,3\n", "CSV"),
        ("v", "the\t5\t0.5\nof\t3\t0.3\n", "more than two columns"),
        ("v", '"the","5"\n"of","3"\n', "CSV"),
        ("v", "the,5,0.5\nof,3,0.3\n", "CSV"),
        ("v", "5\tthe\n3\tof\n", "starts with a number"),
        ("v", "5,the\n3,of\n", "starts with a number"),
        ("v.json", '{"a": 0, "b"', "not valid JSON"),
        ("v.yml", "a: 0\n@@: 1\n", "not valid YAML"),
        ("v.json", '{"model": {"type": "Unigram", "vocab": []}}', "Unigram"),
    ],
)
def test_what_cannot_be_used_is_named(name, content, cause, folder):
    Path(name).write_bytes(file_of(content).read())
    for read in Vocabulary.load, lambda path: Segmenter(KAMI, vocabulary=path):
        with pytest.raises(BpeError, match=cause):
            read(name)


def test_codes_of_clip_and_of_hugging_face_defaults(folder):
    assert Codes.load(file_of('"bpe_simple_vocab_16e6.txt' + CODES)) == KAMI
    model = {"type": "BPE", "merges": ["k a", "m i", "ka mi"], "vocab": {}}
    Path("tokenizer.json").write_text(json.dumps({"model": model}))
    assert Segmenter("tokenizer.json").segment("kami") == "kami"


@pytest.mark.parametrize(
    ("merges", "problem"),
    [
        ("".join(f"{chr(97 + n % 26)} {n}\n" for n in range(200)), "version='0.1'"),
        ("k ##a\nka ##mi</w>\n", "WordPiece"),
        ("▁ k\n▁k a\n", "SentencePiece"),
    ],
)
def test_merges_of_another_kind_are_refused(merges, problem):
    with pytest.raises(BpeError, match=problem):
        Codes.load(file_of("#version: 0.2\n" + merges))


@pytest.mark.parametrize(
    ("script", "warning"),
    [
        ("echo ka@@ m@@ i@@ s | apply-bpe -c C", "segmented already"),
        ("echo ka@@ m@@ i@@ s | learn-bpe", "segmented already"),
    ],
)
def test_text_that_is_not_plain_gets_one_warning(script, warning, shell):
    assert shell(f"set +o pipefail; {script} > out").err.count(warning) == 1


@pytest.mark.parametrize(
    ("script", "kind"),
    [
        ("echo kami toru | iconv -t utf-16le | apply-bpe -c C", "UTF-16"),
        ("echo библиотека открыта | iconv -t utf-16be | get-vocab", "UTF-16"),
        ("tar c C > t; get-vocab -i t", "tar archive"),
    ],
)
def test_a_file_that_only_passes_for_utf8_is_refused(script, kind, shell):
    assert kind in shell(script, 1).err


def test_byte_level_merges_and_unmarked_tokens_are_refused(folder):
    model = {"merges": [f"a{n} b" for n in range(50)]}
    Path("t.json").write_text(json.dumps({"model": model, "pre_tokenizer": {"type": "ByteLevel"}}))
    with pytest.raises(BpeError, match="pre-tokenizer"):
        Codes.load("t.json")
    codes = Codes.load("t.json", version="0.1")
    with pytest.raises(BpeError, match="no entry ends in"):
        Segmenter(codes, vocabulary=[chr(0x4E00 + n) for n in range(100)])


def test_our_own_vocabulary_of_whole_words_gets_no_warning(shell):
    shell("seq 200 > t; seq 200 >> t; learn-bpe -i t -o c; apply-bpe -c c -i t | get-vocab > v")
    assert "@@" not in Path("v").read_text()
    assert shell("apply-bpe -c c --vocabulary v -i t").err == ""


def test_paths_in_a_list_are_files_and_strings_are_lines(folder):
    Path("a").write_text("x y")
    Path("b").write_text("y\n")
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert count_words([Path("a"), Path("b")]) == {"y": 2, "x": 1}
    with pytest.warns(BpeWarning, match="Path objects"):
        assert count_words(["a", "b"]) == {"a": 1, "b": 1}
    with pytest.raises(TypeError, match="mapping"):
        count_words({"x": 5})
    with pytest.raises(TypeError, match="row 2 is float"):
        count_words(["x", float("nan")])
    with pytest.raises(TypeError, match="row 2"):
        Vocabulary({"x": 1, "y": "2"})


def tokenizer_json(added_tokens=None, **model):
    """Return the text of a small `tokenizer.json`, with these fields in its model."""
    model = {"merges": [], "vocab": {}, "end_of_word_suffix": "</w>"} | model
    return json.dumps({"model": model, "added_tokens": added_tokens})


@pytest.mark.one_engine
@pytest.mark.parametrize(
    ("read", "name", "content", "cause"),
    [
        (Codes.load, "c.json", '{"a": 1}', "has no merges"),
        (Codes.load, "c.json", tokenizer_json(merges=[["a b", "c"]]), "not two symbols"),
        (Codes.load, "c.json", tokenizer_json(merges=["a \ud800"]), "not two symbols"),
        (Codes.load, "c.json", tokenizer_json(end_of_word_suffix="_"), "end in '_'"),
        (Vocabulary.load, "v.json", tokenizer_json(end_of_word_suffix=""), "where a word ends"),
        (Vocabulary.load, "v.json", tokenizer_json(vocab=[]), "not listed as"),
        (Vocabulary.load, "v.json", tokenizer_json([{"id": 1}]), "not listed as"),
        (Vocabulary.load, "v.json", '{"a": -1}', "no id or count"),
        (Vocabulary.load, "v.json", '{"a": true}', "no id or count"),
        (Vocabulary.load, "v.json", json.dumps({"a": 2**63}), "no id or count"),
        (Vocabulary.load, "v.json", '["a", 1]', "expected a map"),
        (Vocabulary.load, "v.yml", "a:\n  b: 1\n", "expected a map"),
        (Vocabulary.load, "v.yml", '- "a:"\n- b\n', "expected a map"),
        (Vocabulary.load, "json", '{"a": 5}', "this is JSON"),
        (Vocabulary.load, "v", "---\na: 5\nb: 3\n", "this is YAML"),
    ],
)
def test_each_fault_of_a_map_is_named(read, name, content, cause, folder):
    Path(name).write_text(content)
    with pytest.raises(BpeError, match=cause):
        read(name)


@pytest.mark.one_engine
@pytest.mark.parametrize(
    ("name", "content", "counts"),
    [
        ("v", "1,000\n2,000\n", {"1,000": 1, "2,000": 1}),
        ("v", "5,the\n", {"5,the": 1}),
        ("v", "a: 5\nb: 3\n", {"a:": 5, "b:": 3}),
        ("v", "a\t-1x\n", {"a\t-1x": 1}),
        ("v.json", "{ 5\na: 3\n", {"{": 5, "a:": 3}),
        ("v.json", "a\t5\n", {"a": 5}),
        ("v.yml", "a\t5\n", {"a": 5}),
        ("V.JSON", json.dumps({"model": 2**63 - 1}), {"model": 2**63 - 1}),
        ("v.yml", f"a: {2**63 - 1}\n", {"a": 2**63 - 1}),
        ("v.json", '{"a</w>": 9, "b@@": 5}', {"a</w>": 9, "b@@": 5}),
        ("v.json", '{"<s>": 9, "<s></w>": 5, "</w>": 3}', {"<s>": 14, "</w>": 3}),
        (
            "v.json",
            tokenizer_json(
                [{"content": "x", "id": 90}], vocab={"u": 7, "<s>": 5, "a": 3}, unk_token="u"
            ),
            {"x": 90, "u": 7, "<s>": 5, "a@@": 3},
        ),
    ],
)
def test_files_that_only_resemble_another_format(name, content, counts, folder):
    Path(name).write_text(content)
    assert Vocabulary.load(name) == counts


@pytest.mark.one_engine
def test_entries_that_cannot_be_pieces_are_left_out(folder):
    Path("v.json").write_text(json.dumps({"a": 50, "": 9, "b c": 7, "d\r": 5, "\ud800": 3}))
    assert Vocabulary.load("v.json") == {"a": 50}
