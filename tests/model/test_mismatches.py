"""An id table that does not fit the codes or the options is refused."""

import pytest
from support import KAMI, SAMPLES, saved, warnings_of

from subword_tools import BpeError, Codes, Encoder, Segmenter, count_words, export, learn

pytestmark = pytest.mark.one_engine


def table_of(*pieces):
    return {piece: number for number, piece in enumerate(["<unk>", "</s>", "<pad>", *pieces])}


def refusal_with(table, codes=KAMI, **options):
    try:
        Encoder(Segmenter(codes, **options), table)
    except BpeError as error:
        return str(error)
    return ""


@pytest.mark.parametrize("tag", ["<2de>", "[de]", "__de__", ">>de<<", "｟URL｠"])
@pytest.mark.parametrize("raw", [False, True])
def test_a_tag_needs_protecting(tag, raw):
    table = table_of("kami", tag)
    assert repr(tag) in refusal_with(table, raw=raw)
    assert refusal_with(table, raw=raw, protect=[tag]) == ""
    assert refusal_with(table, raw=raw, glossaries=["[a-zA-Z]+"]) == ""


@pytest.mark.parametrize("piece", ["<mask>", "<special3>", "[CLS]", "<U+00A0>", "<C>", "[1]", "<"])
def test_other_brackets_are_no_tags(piece):
    assert refusal_with(table_of("kami", piece)) == ""


def test_a_tag_that_the_merges_make_needs_no_protecting():
    assert refusal_with(table_of("<b>"), Codes([("<", "b"), ("<b", "></w>")])) == ""


def test_byte_pieces_need_byte_fallback(folder):
    table = saved("v.json", export("sockeye", {"kami": 1}, byte_fallback=True))
    assert "`byte_fallback`" in refusal_with(table)
    assert warnings_of(lambda: Encoder(Segmenter(KAMI), table, byte_fallback=True)) == []


def test_sentencepieces_table_is_named():
    assert "SentencePiece" in refusal_with(table_of("▁ka", "▁to", "mi"))
    assert refusal_with(table_of("▁ka", "▁to"), Codes([("▁", "k"), ("▁k", "a</w>")])) == ""


def test_a_word_that_only_looks_like_a_byte_piece():
    assert refusal_with(table_of("<0x41>"), Codes([("<0x41", "></w>")])) == ""


def test_codes_of_another_language():
    english, polish = (count_words(path) for path in SAMPLES)
    joint = learn(english + polish, 400)

    def table_for(words, codes):
        return table_of(*Segmenter(codes).count_pieces(words))

    polish_table = table_for(polish, learn(polish, 200))
    assert "lacks most pieces" in refusal_with(polish_table, learn(english, 200))
    assert refusal_with(table_for(polish, joint), joint) == ""
    assert refusal_with(table_for(english + polish, joint), joint[:100]) == ""
