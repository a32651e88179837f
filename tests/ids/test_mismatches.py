"""Warnings for an id table that does not fit the codes or the options."""

import pytest
from support import KAMI, SAMPLES, saved, warnings_of

from subword_tools import Codes, Encoder, Segmenter, count_words, export, learn

pytestmark = pytest.mark.one_engine


def table_of(*pieces):
    return {piece: number for number, piece in enumerate(["<unk>", "</s>", "<pad>", *pieces])}


def warnings_with(table, codes=KAMI, **options):
    return " ".join(warnings_of(lambda: Encoder(Segmenter(codes, **options), table)))


@pytest.mark.parametrize("tag", ["<2de>", "[de]", "__de__", ">>de<<", "｟URL｠"])
@pytest.mark.parametrize("raw", [False, True])
def test_a_tag_needs_protecting(tag, raw):
    table = table_of("kami", tag)
    assert repr(tag) in warnings_with(table, raw=raw)
    assert warnings_with(table, raw=raw, protect=[tag]) == ""
    assert warnings_with(table, raw=raw, glossaries=["[a-zA-Z]+"]) == ""


@pytest.mark.parametrize("piece", ["<mask>", "<special3>", "[CLS]", "<U+00A0>", "<C>", "[1]", "<"])
def test_other_brackets_are_no_tags(piece):
    assert warnings_with(table_of("kami", piece)) == ""


def test_a_tag_that_the_merges_make_needs_no_protecting():
    assert warnings_with(table_of("<b>"), Codes([("<", "b"), ("<b", "></w>")])) == ""


def test_byte_pieces_need_byte_fallback(folder):
    table = saved("v.json", export("sockeye", {"kami": 1}, byte_fallback=True))
    assert "`byte_fallback`" in warnings_with(table)
    assert warnings_of(lambda: Encoder(Segmenter(KAMI), table, byte_fallback=True)) == []


def test_sentencepieces_table_is_named():
    assert "SentencePiece" in warnings_with(table_of("▁ka", "▁to", "mi"))


def test_codes_of_another_language():
    english, polish = (count_words(path) for path in SAMPLES)
    joint = learn(english + polish, 400)

    def table_for(words, codes):
        return table_of(*Segmenter(codes).count_pieces(words))

    polish_table = table_for(polish, learn(polish, 200))
    assert "lacks most pieces" in warnings_with(polish_table, learn(english, 200))
    assert warnings_with(table_for(polish, joint), joint) == ""
    assert warnings_with(table_for(english + polish, joint), joint[:100]) == ""


@pytest.mark.parametrize(
    "call",
    [
        lambda encoder: encoder.encode("a </s>"),
        lambda encoder: encoder.pieces("a </s>"),
        lambda encoder: encoder.encode_batch(["a"] * 30 + ["a </s>"] * 30),
        lambda encoder: encoder.encode_file(["a"] * 30 + ["a </s>"] * 30, "out"),
    ],
)
def test_text_that_spells_a_special_token_warns_once(call, many_blocks):
    codes = Codes([("<", "/"), ("</", "s"), ("</s", "></w>")])
    encoder = Encoder(Segmenter(codes), table_of(*"bcdefghi", "a"))  # `a` is 11, and </s> is 1
    assert warnings_of(lambda: encoder.encode("a a", eos=True)) == []
    [warning] = warnings_of(lambda: call(encoder))
    assert warning.startswith(("<text>:1: the text spells </s>", "<text>:31: the text spells </s>"))
    assert warnings_of(lambda: call(encoder)) == []
