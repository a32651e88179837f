"""Each export, read back by the toolkit that it is for."""

import json
from pathlib import Path

import naive
import pytest
import yaml
from hypothesis import example, given
from hypothesis import strategies as st
from support import PLAIN, PUBLIC, ROOT, texts

from subword_tools import Codes, Encoder, Segmenter, count_words, export, learn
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


def load_tokenizer():
    tokenizer = pytest.importorskip("tokenizers").Tokenizer.from_file("tokenizer.json")
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer  # from 1.0 on


def assert_hugging_face_agrees(lines, merges):
    words = count_words(lines)
    codes = learn(words, merges)
    segmenter = Segmenter(codes)
    exported = export("huggingface", segmenter.count_pieces(words), codes=codes)
    names = {number: token for token, number in json.loads(exported)["model"]["vocab"].items()}
    assert names[0] == "<unk>"
    Path("tokenizer.json").write_text(exported, "utf-8")
    tokenizer = load_tokenizer()
    for line in lines:
        tokens = [names[number] for number in tokenizer.encode(line).ids]
        pieces = [t.removesuffix("</w>") if t.endswith("</w>") else f"{t}@@" for t in tokens]
        assert pieces == naive.WORD.findall(segmenter.segment(line))


@given(texts([*PLAIN, "\t", "\xa0", "<unk>"], gaps=[" ", "  ", "\n", "\r\n"]), st.integers(0, 30))
def test_hugging_face_cuts_as_we_do(folder, text, merges):
    assert_hugging_face_agrees([*text.split("\n"), text], merges)


@pytest.mark.parametrize(
    "path", [ROOT / "data/sample.pl", PUBLIC / "text/ntrex.en", PUBLIC / "text/ntrex.de"]
)
def test_hugging_face_on_running_text(path, folder):
    if not path.exists():
        pytest.skip("other projects' published files are not here")
    assert_hugging_face_agrees(path.read_text("utf-8").split("\n"), 4000)


@pytest.mark.parametrize("toolkit", ["fairseq", "marian"])
def test_hugging_face_keeps_a_models_ids(toolkit, folder):
    lines = (ROOT / "data/sample.en").read_text().splitlines()
    segmenter = Segmenter(codes := learn(lines, 150))
    pieces = segmenter.count_pieces(count_words(lines[:20]))
    with pytest.warns(UserWarning, match=r"lacks \d+ symbols"):
        exported = export("huggingface", codes=codes, ids=pieces, ids_toolkit=toolkit)
    Path("tokenizer.json").write_text(exported, "utf-8")
    encoder, tokenizer = Encoder(segmenter, pieces, toolkit=toolkit), load_tokenizer()
    for line in lines:
        ids = [n if n < len(encoder) else encoder.unk_id for n in tokenizer.encode(line).ids]
        assert ids == encoder.encode(line)


def test_the_docs_line_for_transformers(shell, call):
    shell("printf 'toru 9\\nka@@ 5\\n' > d")
    shell(
        "subword-tools export --format huggingface -c C --ids d --toolkit fairseq -o tokenizer.json"
    )
    code = (ROOT / "docs/export.md").read_text().split("```python\n")[1].split("```")[0]
    assert call("transformers_pads", code) == [[4, 4, 4], [4, 1, 1]]


def test_hugging_face_decodes_to_the_text(shell):
    shell("echo kamis toru | apply-bpe -c C | get-vocab > v")
    shell("subword-tools export --format huggingface -c C -i v -o tokenizer.json")
    tokenizer = load_tokenizer()
    assert tokenizer.decode(tokenizer.encode("kamis toru kami").ids) == "kamis toru kami"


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
