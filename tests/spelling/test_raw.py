"""Raw text: any text comes back exactly, whatever the options."""

import io
import pickle
import random
import sys
import unicodedata
import warnings
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from raw_support import TRICKY, codes_for, cutting_options, texts
from support import CODES, KAMI, ROOT, file_of, segment_file, tiny_blocks, use_engine

import subword_tools as tools
from subword_tools import BpeWarning, Codes, Input, Segmenter, count_words, learn, remove_bpe
from subword_tools.compat.apply_bpe import BPE


def complete_pieces(segmenter, text, codes, separator="@@", **options):
    seen = count_words([segmenter.segment(text), "a"])
    exported = tools.export("fairseq", seen, codes=codes, separator=separator, **options)
    return {line.split(" ")[0] for line in exported.splitlines()}


def test_a_string_may_end_its_lines_in_cr_but_a_file_may_not():
    segmenter = Segmenter(tools.Codes(raw=True))
    text = "a\rb\r"
    assert segmenter.restore(segmenter.segment(text)) == text
    with pytest.raises(tools.BpeError, match="CR alone"):
        segment_file(segmenter, file_of(text))


@given(texts, texts, st.booleans(), cutting_options, st.sampled_from([0, 0.3]), st.data())
def test_any_text_comes_back(text, other, fold_case, options, dropout, data):
    codes = codes_for(other + text, fold_case)
    if data.draw(st.booleans()):
        pieces = Segmenter(codes, **options).segment(other + text + "a").split()
        options["vocabulary"] = data.draw(st.lists(st.sampled_from(pieces), min_size=1))
        options["byte_fallback"] = data.draw(st.booleans())
    segmenter = Segmenter(codes, **options)
    segmented = segmenter.segment(text, dropout=dropout, seed=1, line=1)
    assert segmenter.restore(segmented) == text

    lines = segmented.replace("\r\n", "\n").split("\n")
    assert len(lines) == text.count("\n") + 1
    assert segmented.splitlines() == lines[: -1 if lines[-1] == "" else None]
    assert all(" ".join(line.split()) == line for line in lines)
    # A file whose first line seems to end in CR alone is refused.
    content = "\n" + text if "\r" in text else text
    expected = segmenter.segment(content, dropout=dropout, seed=1, line=1)
    with tiny_blocks(5):
        assert segment_file(segmenter, file_of(content), dropout=dropout, seed=1) == expected
    with use_engine("python"):
        assert (
            Segmenter(codes, **options).segment(text, dropout=dropout, seed=1, line=1) == segmented
        )


def test_every_character_comes_back(engine):
    codes = range(0, sys.maxunicode + 1, 1 if engine == "native" else 29)
    letters = [chr(c) for c in codes if not 0xD800 <= c <= 0xDFFF]
    text = "".join(f"{c}a{c} {c}{c}\n" for c in letters)
    segmenter = Segmenter(Codes(fold_case=True))
    segmented = segmenter.segment(text)
    assert segmenter.restore(segmented) == text
    assert len(segmented.splitlines()) == text.count("\n")


@given(
    st.lists(
        st.lists(
            st.sampled_from(
                [
                    *TRICKY,
                    " ",
                    " ",
                    " ",
                    "<U+000A>",
                    "<U+D800>",
                    "<U+110000>",
                    "<0x0A>",
                    "<0xC5>@@ ",
                    "<0xBC>",
                ]
            ),
            max_size=9,
        )
    ),
    st.booleans(),
)
@example([["<C>"]], False)
@example([["</w>", " ", "</w>", " ", "a"]], False)
def test_any_pieces_restore_to_as_many_lines(lines, byte_fallback):
    pieces = "\n".join(map("".join, lines))
    byte_fallback = byte_fallback or "<0x" in pieces  # which are refused without it
    restored = remove_bpe(pieces, raw=True, byte_fallback=byte_fallback)
    assert restored.count("\n") == pieces.count("\n")
    with use_engine("python"):
        assert remove_bpe(pieces, raw=True, byte_fallback=byte_fallback) == restored
    out = io.BytesIO()
    tools.remove_bpe_file(file_of("x\n" + pieces), out, raw=True, byte_fallback=byte_fallback)
    assert len(file_of(out.getvalue()).readlines()) == len(file_of("x\n" + pieces).readlines())


@given(texts, st.booleans(), st.sampled_from(["@@", "￭"]), st.randoms())
def test_the_complete_vocabulary_lacks_no_piece(text, fold_case, separator, generator):
    text = text.replace("\r\n", "\n")
    codes = codes_for(text, fold_case, 30)
    segmenter = Segmenter(codes, separator=separator)
    known = complete_pieces(segmenter, text, codes, separator, complete=True)
    shuffled = "".join(generator.sample(text, len(text)))
    for dropout in 0, 0.4:
        assert set(segmenter.segment(f" {text}  {shuffled}", dropout=dropout).split()) <= known


@given(texts, texts, st.booleans())
def test_with_byte_fallback_no_piece_is_unknown(text, other, fold_case):
    codes = codes_for(text, fold_case)
    known = complete_pieces(Segmenter(codes), text, codes, byte_fallback=True)
    segmenter = Segmenter(codes, vocabulary=known, byte_fallback=True)
    assert set(segmenter.segment(other + text).split()) <= known


@pytest.mark.parametrize("size", range(61, 90))
def test_the_vocabulary_has_the_size_asked_for(size):
    text = ["Abc 1234, 234 34\t5678 678! abcabc cab bca acb bac cba abcc aabb ccab"] * 2
    codes = learn(text, vocab_size=size, fold_case=True)
    assert len(complete_pieces(Segmenter(codes), text[0], codes, complete=True)) == size


@pytest.mark.parametrize(
    ("text", "options", "pieces"),
    [
        ("kami, 1", {"vocabulary": ["kami", ",", "1"]}, "kami @@ , 1"),
        ("kami,kami", {"vocabulary": ["kami", "@@,"]}, "kami @@, @@ kami"),
        ("a\xa0", {"vocabulary": ["a"], "byte_fallback": True}, "a @@ <0xC2>@@ <0xA0>"),
        ("1<x>(", {"protect": ["<x>"]}, "1@@ <x> @@("),
        ("a<C>", {"glossaries": ["<C>"]}, "a @@<@@ C @@>"),
        ("\u0301a\u0301 \t\u0301", {}, "\u0301@@ a@@ \u0301 <U+0009> @@\u0301"),
    ],
)
def test_where_the_separator_goes(text, options, pieces):
    assert Segmenter(KAMI, raw=True, **options).segment(text) == pieces


def test_the_mode_follows_the_codes(folder):
    codes = learn(["Kami, (kami) KAMI."], 3, fold_case=True)
    codes.save("c")
    more = learn(["Toru! toru"], 3, continue_from="c")
    for same in Codes.load("c"), codes[:3], pickle.loads(pickle.dumps(codes)), more[:3]:
        assert (same, same.raw, same.fold_case) == (codes, True, True)
    assert Segmenter(more).segment("TORU!") == "<U> toru @@!"
    assert pickle.loads(pickle.dumps(Segmenter(KAMI, raw=True))).segment("kami!") == "kami @@!"
    assert tools.explain("Kami!", Segmenter(codes))[0]["tokens"][1]["start"] == [
        "k",
        "a",
        "m",
        "i</w>",
    ]
    with open("c") as file:
        bpe = pickle.loads(pickle.dumps(BPE(file)))
    assert bpe.process_line(" Kami!\n") == "<U+0020>@@ <C> kami @@!\n"
    assert bpe.segment("Kami!\n") == " ".join(bpe.segment_tokens(["Kami!"])) == "<C> kami @@!"
    random.seed(0)
    assert bpe.segment("Kami!", dropout=1) == "<C> k@@ a@@ m@@ i @@!"


def test_counted_pieces_are_those_of_the_text(shell):
    Path("t").write_bytes((ROOT / "data/raw.en").read_bytes() + b"  a  b\rc \n")
    shell("learn-joint-bpe-and-vocab --fold-case -s 99 -i t -o c --write-vocabulary v")
    shell("apply-bpe -c c -i t | get-vocab | cmp - v")
    pieces = tools.Vocabulary.load("v")
    figures = tools.statistics("t", segmenter=Segmenter("c"))
    assert figures["pieces"]["tokens"] == sum(pieces.values())
    assert figures["tokens"] == sum(count_words("t").values())
    assert f"{sum(pieces.values()):,}" in shell("subword-tools stats -i t -c c").out
    for size in tools.sweep("t", "c", [0, 30, 99])["sizes"]:
        cut = count_words([segment_file(Segmenter(Codes.load("c")[: size["merges"]]), "t")])
        assert (size["types"], size["tokens"]) == (len(cut), sum(cut.values()))


def test_each_cell_is_a_line():
    source = Input(file_of("1 ,\t kami!\tkami \r\n"), columns=[2, 3])
    pieces = segment_file(Segmenter(KAMI, raw=True), source)
    assert pieces == "1 ,\t<U+0020>@@ kami @@!\tkami @@<U+0020>\r\n"


@pytest.mark.parametrize(
    ("script", "status", "message"),
    [
        ("apply-bpe -c R -s x", 2, "punctuation or symbols"),
        ("remove-bpe -c R -s '<'", 2, "punctuation or symbols"),
        ("subword-tools export --format huggingface -c R", 2, "cannot split raw text"),
        ("subword-tools export --format fastbpe -c R", 2, "cannot split raw text"),
        ("learn-bpe --fold-case --continue-from R", 2, "are raw, and cannot become raw fold-case"),
        ("echo 'kami @@, toru' | remove-bpe", 1, "use --raw"),
        ("echo '<U+000A>' | remove-bpe --raw", 0, "stays as it is"),
        ("echo @@@ | learn-bpe --raw", 1, "no words"),
    ],
)
def test_messages(script, status, message, shell):
    Path("R").write_text(CODES.replace("\n", "\r\n# subword-tools: raw \r\n", 1))
    assert shell(script, status).err.count(message) == 1


def test_plain_pieces_do_not_look_raw():
    with warnings.catch_warnings():
        warnings.simplefilter("error", BpeWarning)
        tools.remove_bpe_file(file_of("ka@@ mi @@@ @ @@@@ a\n"), io.BytesIO())


@pytest.mark.one_engine
@pytest.mark.parametrize("language", ["en", "de", "zh"])
def test_opennmt_gives_the_same_pieces(language, shell, call):
    shell(f"tr -d '\\r' < $PUBLIC/text/ntrex.{language} > t; learn-bpe --raw -s 3000 -i t -o c")
    lines = Path("t").read_text("utf-8").split("\n")[:-1]
    segmenter = Segmenter("c", separator="￭")
    pairs = [
        (segmenter.segment(line), pieces)
        for line, (pieces, restored) in zip(lines, call("pyonmttok_raw", "t"), strict=True)
        if restored == line and not any(unicodedata.category(c)[0] == "M" for c in line)
    ]
    assert len(pairs) > 1800
    assert [ours for ours, _ in pairs] == [theirs for _, theirs in pairs]
