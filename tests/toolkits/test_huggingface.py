"""The export for Hugging Face, read back by its `tokenizers`."""

import json
from pathlib import Path

import naive
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import KAMI, PLAIN, PUBLIC, ROOT, texts

from subword_tools import BpeError, Codes, Encoder, Segmenter, count_words, export, learn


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


# Without #, since a tiny vocabulary with `##a` is refused as WordPiece's.
LETTERS = [letter for letter in [*PLAIN, "\t", "\xa0", "<unk>"] if letter != "#"]


@given(texts(LETTERS, gaps=[" ", "  ", "\n", "\r\n"]), st.integers(0, 30))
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
@pytest.mark.parametrize("complete", [False, True])
def test_hugging_face_keeps_a_models_ids(toolkit, complete, folder):
    lines = (ROOT / "data/sample.en").read_text().splitlines()
    segmenter = Segmenter(codes := learn(lines, 150))
    pieces = segmenter.count_pieces(count_words(lines[:20]))
    exported = export(
        "huggingface", codes=codes, ids=pieces, ids_toolkit=toolkit, complete=complete
    )
    Path("tokenizer.json").write_text(exported, "utf-8")
    encoder, tokenizer = Encoder(segmenter, pieces, toolkit=toolkit), load_tokenizer()
    for line in [*lines, "", "  ż山 lll llll ", "a </s> <pad>"]:
        ids = list(tokenizer.encode(line).ids)
        if complete:
            ids = [n if n < len(encoder) else encoder.unk_id for n in ids]
        assert ids == encoder.encode(line)
        assert tokenizer.decode([*ids, encoder.eos_id]) == encoder.decode(ids)


@pytest.mark.one_engine
@pytest.mark.parametrize(
    "merges", [[("ab", "c"), ("a", "b")], [("a" * n, "a") for n in range(1, 1002)]], ids=len
)
def test_a_model_that_lacks_symbols_is_refused_if_replacements_cannot_merge(merges):
    ids = {"<unk>": 0, "</s>": 1, "a": 2}
    with pytest.raises(BpeError, match=r"lacks \d+ symbols.*`complete`"):
        export("huggingface", codes=Codes(merges), ids=ids)


@pytest.mark.one_engine
@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"vocabulary": ["ka@@"]}, "vocabulary"),
        ({"glossaries": ["am"]}, "glossaries"),
        ({"protect": ["kami"]}, "protected"),
    ],
)
@pytest.mark.parametrize("toolkit", ["huggingface", "fastbpe"])
def test_no_setting_is_dropped(toolkit, setting, message, folder):
    Encoder(Segmenter(KAMI, **setting), {"kami": 5}, toolkit="fairseq").save("model")
    with pytest.raises(ValueError, match=message):
        export(toolkit, codes="model")


@pytest.mark.one_engine
def test_a_symbol_cannot_be_spelled_as_a_special_token():
    with pytest.raises(BpeError, match="'</s>' inside a word"):
        export("huggingface", {"a": 1}, codes=Codes([("</s", ">")]), eos=True)


def test_the_docs_line_for_transformers(shell, call):
    shell("printf 'toru 9\\nka@@ 5\\n' > d")
    shell(
        "subword-tools export --format huggingface -c C --ids d --toolkit fairseq --eos "
        "-o tokenizer.json"
    )
    section = (ROOT / "docs/other-libraries.md").read_text("utf-8").split("## A tokenizer.json")[1]
    code = section.split("```python\n")[1].split("```")[0]
    assert call("transformers_pads", code) == [[4, 4, 4, 2], [4, 2, 1, 1]]


def test_hugging_face_decodes_to_the_text(shell):
    shell("echo kamis toru | apply-bpe -c C | get-vocab > v")
    shell("subword-tools export --format huggingface -c C -i v -o tokenizer.json")
    tokenizer = load_tokenizer()
    assert tokenizer.decode(tokenizer.encode("kamis toru kami").ids) == "kamis toru kami"


@pytest.mark.one_engine
def test_a_separator_alone_is_a_word():
    exported = export("huggingface", {"x+": 3, "+": 2}, codes=KAMI, separator="+")
    assert list(json.loads(exported)["model"]["vocab"])[:3] == ["<unk>", "x", "+</w>"]


@pytest.mark.one_engine
def test_a_models_unknown_token_and_separator_are_kept():
    ids = {"[PAD]": 0, "[UNK]": 1, "k+": 7}
    exported = export("huggingface", codes=KAMI[:1], ids=ids, separator="+", complete=True)
    model = json.loads(exported)["model"]
    assert model["unk_token"] == "[UNK]"
    assert model["vocab"] == {"[PAD]": 0, "[UNK]": 1, "k": 7, "a": 8, "ka": 9}


@pytest.mark.one_engine
def test_an_id_may_have_31_bits_but_not_32():
    ids = {"<pad>": 0, "<unk>": 1, "a": 2**31 - 1}
    exported = export("huggingface", codes=KAMI[:0], ids=ids)
    assert json.loads(exported)["model"]["vocab"]["a</w>"] == 2**31 - 1
    with pytest.raises(BpeError, match="does not fit in 31 bits"):
        export("huggingface", codes=KAMI[:0], ids=ids | {"a": 2**31})


@pytest.mark.one_engine
@pytest.mark.parametrize(("bos", "eos"), [(False, True), (True, False), (True, True)])
def test_hugging_face_adds_the_start_and_end_as_encode_does(bos, eos, folder):
    table = {"<s>": 0, "<pad>": 1, "</s>": 2, "<unk>": 3, "kami": 4, "toru": 5}
    exported = export("huggingface", codes=KAMI, ids=table, bos=bos, eos=eos)
    Path("tokenizer.json").write_text(exported, "utf-8")
    ids = Encoder(Segmenter(KAMI), table).encode("kami toru", bos=bos, eos=eos)
    assert list(load_tokenizer().encode("kami toru").ids) == ids
    assert load_tokenizer().decode(ids) == "kami toru"


@pytest.mark.one_engine
def test_a_new_table_gains_the_end_token_and_an_old_one_must_have_it(folder):
    without = json.loads(export("huggingface", {"kami": 1}, codes=KAMI))["model"]["vocab"]
    Path("tokenizer.json").write_text(export("huggingface", {"kami": 1}, codes=KAMI, eos=True))
    assert list(load_tokenizer().encode("kami").ids) == [without["kami</w>"], len(without)]
    with pytest.raises(ValueError, match="has no start token"):
        export("huggingface", codes=KAMI, ids={"</s>": 0, "<unk>": 1}, bos=True)
    with pytest.raises(ValueError, match="only for huggingface"):
        export("marian", {"kami": 1}, eos=True)
