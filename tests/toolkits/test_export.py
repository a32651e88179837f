"""Each export, read back by the toolkit that it is for."""

import json
import re
import warnings
from pathlib import Path

import pytest
import yaml
from hypothesis import example, given
from hypothesis import strategies as st
from support import KAMI, saved

import subword_tools
from subword_tools import BpeError, Codes, Encoder, Segmenter, export
from subword_tools.model.formats.numbering import read_id_table

PIECES = ["null", "@@@", '":', "#", "1", "\\", "<<", "ż@@", "😀", "{}", "#fairseq:overwrite"]
SPECIALS = {
    "fairseq": ["<s>", "<pad>", "</s>", "<unk>"],
    "sockeye": ["<pad>", "<unk>", "<s>", "</s>"],
    "opennmt": ["<unk>", "<blank>", "<s>", "</s>"],
    "joeynmt": ["<unk>", "<pad>", "<s>", "</s>"],
}


@pytest.mark.parametrize("toolkit", SPECIALS)
def test_the_toolkit_gives_the_stated_ids(toolkit, shell, call):
    Path("a").write_text("".join(f"{piece} 2\n" for piece in [*PIECES, "<unk>"]), "utf-8")
    Path("b").write_text("last 1\na\u2028b 1\nfirst 9\n</s> 9\n", "utf-8")
    done = shell(f"subword-tools export --format {toolkit} -i a b -o export")
    assert (r"'a\u2028b'" in done.err) == (toolkit != "opennmt")
    spaced = ["a\u2028b"] if toolkit != "joeynmt" else []
    reader = {"opennmt": "onmt"}.get(toolkit, toolkit)
    assert call(f"{reader}_ids", "export") == [
        *SPECIALS[toolkit],
        "first",
        *PIECES,
        "last",
        *spaced,
    ]


def as_ctranslate2_reads(line):
    """Return the piece of a line of YAML, by the few escapes that CTranslate2 knows."""
    key = line.rpartition(":")[0]
    if key[0] == "'":
        return key[1:-1].replace("''", "'")
    text = re.sub(r"\\(?!x)(.)", lambda match: match[1], key[1:-1])
    return chr(int(text[2:], 16)) if text[:2] == "\\x" else text


@given(st.lists(st.text(st.characters(codec="utf-8", exclude_characters=" \r\n"), min_size=1)))
@example([*PIECES, *"\x7f\x85\u2028\ufeff\uffff\0\t", "a\tb", "\x85@@", "\x1b[", "\\x41", "\\x'"])
def test_any_piece_stays_text_in_yaml_and_json(folder, pieces):
    counts = dict.fromkeys([*pieces, "a@@"], 1)
    assert list(json.loads(export("sockeye", counts))) == [*SPECIALS["sockeye"], *counts]
    exported = export("marian", counts)
    table = read_id_table(saved("v.yml", exported), None, "@@")
    assert table.rows.pieces == ["</s>", "<unk>", *counts]
    for piece, line in zip(table.rows.pieces, exported.split("\n"), strict=False):
        if len(piece) == 1 or not re.search("[\0\x04]", piece):
            assert as_ctranslate2_reads(line) == piece


@pytest.mark.one_engine
def test_printable_pieces_are_standard_yaml():
    pieces = [*PIECES, "a\tb", "\x7f", "\xa0", "\\x41", "a" * 1023, "山" * 2000]
    exported = export("marian", dict.fromkeys(pieces, 1))
    assert list(yaml.safe_load(exported)) == ["</s>", "<unk>", *pieces]


@pytest.mark.one_engine
def test_opennmt_gets_only_real_counts(folder):
    assert export("opennmt", {"kami": 5}, protect=["<2de>"]) == "kami\n<2de>\n"
    Encoder(Segmenter(KAMI), {"kami": 5, "to@@": 2}, toolkit="opennmt").save("model")
    assert export("opennmt", codes="model") == "kami\nto@@\n"


@pytest.mark.parametrize(
    ("toolkit", "expected"),
    [
        ("fairseq", "ka@@ 7\n5 3\n"),
        ("opennmt", "ka@@\t7\n5\t3\n"),
        ("joeynmt", "<unk>\n<pad>\n<s>\n</s>\nka@@\n5\n"),
    ],
)
def test_the_layout_of_each_line(toolkit, expected, shell):
    """Needs no toolkit installed."""
    script = f"printf '5 3\\nka@@ 4\\nka@@ 3\\n' | subword-tools export --format {toolkit}"
    assert shell(script).out == expected


def test_fastbpe_codes_read_back_without_repeats(shell):
    shell("(cat C; echo k a) | subword-tools export --format fastbpe -c - -o fast")
    assert Path("fast").read_text().startswith("k a 0\n")
    assert Codes.load("fast") == Codes.load("C")


def test_what_complete_and_byte_fallback_add(shell):
    script = "printf 'x 3\\n<0x41>+ 2\\n' | subword-tools export --format fairseq -s + -c C -m 2"
    lines = shell(f"{script} --complete --byte-fallback").out.splitlines()
    characters = [c + end for c in "aikmx" for end in ("+", "")][:-1]
    assert lines[:13] == ["x 3", "<0x41>+ 2", *(f"{p} 1" for p in [*characters, "ka+", "mi"])]
    assert (len(lines), lines[-1]) == (13 + 511, "<0xFF> 1")


@pytest.mark.one_engine
@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("fairseq", 1, "no pieces"),
        ("fairseq -i C", 1, "C:1: expected a word and a count"),
        ("fairseq --complete", 2, "needs --codes"),
        ("fairseq --complete -c C -s ''", 2, "no separator"),
        ("fairseq -c C <<< a", 2, "not used without --complete"),
        ("marian -i <(seq 100)", 1, "no entry ends in '@@'"),
        ("marian -o vocab.txt <<< 'a@@ 1'", 2, ".yml"),
        ("marian -o vocab.yml.gz <<< 'a@@ 1'", 2, "only if its name ends in .yml"),
        (r"marian <<< $'a\x04b@@ 1'", 0, "CTranslate2"),
        ("opennmt -i <(seq -f '%g@@ 1' 32769)", 0, "src_vocab_size"),
        ("huggingface", 2, "needs --codes"),
        ("huggingface -c C", 1, "no pieces"),
        ("huggingface -c C --byte-fallback", 2, "byte pieces"),
        ("huggingface -c C --codes-version 0.1", 1, "version 0.1"),
        ("fairseq --ids C", 2, "only for huggingface"),
        ("huggingface -c C --toolkit fairseq", 2, "--toolkit says how to number the --ids"),
        ("fastbpe -c C -i C", 2, "only the codes"),
        ("fastbpe -c <(cat C; echo kam 'i</w>')", 1, "spell the same"),
        ("fastbpe -c C -s +", 2, "another separator"),
        ("fastbpe -c C --protect <(echo US)", 2, "protected strings"),
        ("fairseq -m 3 <<< 'a 1'", 2, "needs --codes"),
        ("opennmt <<< 'a\uffe8N 1'", 1, "U+FFE8"),
    ],
)
def test_messages(arguments, status, message, shell):
    assert message in shell(f"subword-tools export --format {arguments}", status).err


def test_export(shell):
    exported = subword_tools.export("marian", {"kami": 2}, codes=KAMI, complete=True)
    assert (
        exported == shell("echo kami 2 | subword-tools export --format marian -c C --complete").out
    )


def warnings_of_export(*arguments, **options):
    """Return the text of all the warnings that an export gives."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        export(*arguments, **options)
    return "\n".join(str(warning.message) for warning in caught)


def refusal_of_export(*arguments, **options):
    """Return the message with which an export is refused, or nothing."""
    try:
        export(*arguments, **options)
    except BpeError as error:
        return str(error)
    return ""


@pytest.mark.one_engine
def test_only_opennmt_is_warned_of_its_size_and_only_above_it():
    pieces = {f"{number}@@": 1 for number in range(32768)}
    assert warnings_of_export("opennmt", pieces | {"<unk>": 1}) == ""
    assert "of these 32769" in warnings_of_export("opennmt", pieces | {"a": 1})
    assert warnings_of_export("fairseq", pieces | {"a": 1}) == ""


@pytest.mark.one_engine
def test_warnings_about_odd_characters_suit_the_toolkit():
    ten = {f"{number}\xa0": 1 for number in range(10)}
    assert r"'9\xa0'; replace" in warnings_of_export("fairseq", ten)
    assert r"'9\xa0' and 1 more;" in warnings_of_export("joeynmt", ten | {"a\xa0": 1})
    assert warnings_of_export("marian", ten) == ""
    assert warnings_of_export("sockeye", {"a\x7f": 1}) == ""
    assert "CTranslate2" in warnings_of_export("marian", {"a\0": 1})


@pytest.mark.one_engine
@pytest.mark.parametrize(
    ("size", "seen_once", "is_refused"), [(99, 99, False), (100, 25, False), (100, 26, True)]
)
def test_when_rare_entries_suggest_words(size, seen_once, is_refused):
    words = {f"w{number}": 1 if number < seen_once else 2 for number in range(size)}
    assert ("no entry ends in" in refusal_of_export("fairseq", words)) == is_refused
    assert warnings_of_export("fairseq", words | {"a+": 1}, separator="+") == ""


@pytest.mark.one_engine
@pytest.mark.parametrize(
    ("cut", "merges", "is_refused"), [(10, 1, False), (11, 1, True), (0, 49, False), (0, 50, True)]
)
def test_when_the_codes_suggest_words(cut, merges, is_refused):
    words = {chr(0x4E00 + number) * (2 if number < cut else 1): 1 for number in range(100)}
    codes = Codes([("a", "b")] * merges)
    said = refusal_of_export("fairseq", words, codes=codes, complete=True)
    assert ("no entry ends in" in said) == is_refused


@pytest.mark.one_engine
def test_min_count_keeps_its_equal_and_protected_strings():
    pieces = {"a": 3, "b": 2, "<x>": 2}
    assert export("fairseq", pieces, min_count=3, protect=["<x>", "<y>"]) == "a 3\n<x> 2\n<y> 1\n"
    with pytest.raises(BpeError, match="no piece is seen 4 times"):
        export("fairseq", pieces, min_count=4)


@pytest.mark.one_engine
@pytest.mark.parametrize(("coverage", "kept"), [(0.5, "x"), (0.75, "xy"), (0.76, "xyz")])
def test_coverage_stops_once_it_is_reached(coverage, kept):
    pieces = {"z": 1, "y": 1, "x": 2}
    exported = export("huggingface", pieces, codes=KAMI, character_coverage=coverage)
    assert set(json.loads(exported)["model"]["vocab"]) & set("xyz") == set(kept)


@pytest.mark.one_engine
def test_codes_count_only_where_the_export_uses_them():
    with pytest.raises(ValueError, match="not used without `complete`"):
        export("fairseq", {"a": 2}, codes=KAMI)
    with pytest.raises(BpeError, match="no pieces"):
        export("fairseq", {}, codes=KAMI, complete=True)
    with pytest.raises(BpeError, match=r"fastbpe cannot apply codes of version 0\.1"):
        export("fastbpe", codes=Codes(KAMI, version="0.1"))
    assert warnings_of_export("fastbpe", codes=Codes([*KAMI, *KAMI])) == ""


@pytest.mark.one_engine
def test_the_separator_reaches_the_reader_of_a_map(folder):
    Path("v.json").write_text('{"ka": 9, "mi</w>": 5}')
    assert export("fairseq", "v.json", separator="+") == "ka+ 9\nmi 5\n"
