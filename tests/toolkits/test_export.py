"""Each export, read back by the toolkit that it is for."""

import json
from pathlib import Path

import pytest
import yaml
from hypothesis import example, given
from hypothesis import strategies as st
from support import KAMI

import subword_tools
from subword_tools import Codes
from subword_tools.toolkits.vocabulary_files import export_vocabulary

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
    assert r"'a\u2028b'" in done.err
    spaced = ["a\u2028b"] if toolkit in ("fairseq", "sockeye") else []
    reader = {"opennmt": "onmt"}.get(toolkit, toolkit)
    assert call(f"{reader}_ids", "export") == [
        *SPECIALS[toolkit],
        "first",
        *PIECES,
        "last",
        *spaced,
    ]


@given(st.lists(st.text(min_size=1) | st.sampled_from(PIECES), unique=True))
@example(["\x7f\x85\x9f\u2028\u2029\ufeff\ufffe\uffff\0\t", "a" * 1023, "山" * 2000, "\0" * 200])
def test_any_piece_stays_text_in_yaml_and_json(pieces):
    counts = dict.fromkeys(pieces, 1)
    for read, toolkit, specials in [
        (yaml.safe_load, "marian", ["</s>", "<unk>"]),
        (json.loads, "sockeye", SPECIALS["sockeye"]),
    ]:
        ids = {piece: number for number, piece in enumerate(dict.fromkeys(specials + pieces))}
        assert read(export_vocabulary(counts, toolkit)) == ids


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
    script = f"printf '5 3\\nka@@ 7\\n' | subword-tools export --format {toolkit}"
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


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("fairseq", 1, "no pieces"),
        ("fairseq -i C", 1, "C:1: expected a word and a count"),
        ("fairseq --complete", 2, "needs --codes"),
        ("fairseq --complete -c C -s ''", 2, "no separator"),
        ("fairseq -c C <<< a", 0, "not used without --complete"),
        ("marian -i <(seq 100)", 0, "no entry ends in '@@'"),
        ("marian -o vocab.txt <<< 'a@@ 1'", 0, ".yml"),
        (r"marian <<< $'a\tb@@ 1'", 0, "CTranslate2"),
        ("opennmt -i <(seq -f '%g@@ 1' 32769)", 0, "src_vocab_size"),
        ("huggingface", 2, "needs --codes"),
        ("huggingface -c C", 0, "only the characters of the codes"),
        ("huggingface -c C --byte-fallback", 2, "byte pieces"),
        ("huggingface -c C --codes-version 0.1", 1, "version 0.1"),
        ("fairseq --ids C", 2, "only for huggingface"),
        ("huggingface -c C --toolkit fairseq", 2, "--toolkit says how to number the --ids"),
        ("fastbpe -c C -i C", 0, "only the codes"),
        ("fastbpe -c <(cat C; echo kam 'i</w>')", 0, "spell the same"),
    ],
)
def test_messages(arguments, status, message, shell):
    assert message in shell(f"subword-tools export --format {arguments}", status).err


def test_export(shell):
    exported = subword_tools.export("marian", {"kami": 2}, codes=KAMI, complete=True)
    assert (
        exported == shell("echo kami 2 | subword-tools export --format marian -c C --complete").out
    )
