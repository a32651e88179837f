"""Text never reads as markup: no last piece ends in the separator, or spells a special token."""

from hypothesis import given
from support import merge_lists, segment_file, texts

from subword_tools import Codes, Encoder, Segmenter, remove_bpe

LETTERS = ["a", "@", "@", "@@"]
END_TOKEN = Codes([("<", "/"), ("</", "s"), ("</s", "></w>")])


def test_a_piece_that_ends_in_the_separator_is_split_as_it_was_merged():
    codes = Codes([("@", "@</w>"), ("a", "b"), ("ab", "@@</w>")])
    assert Segmenter(codes).segment("x @@ ab@@ y") == "x @@@ @ ab@@ @@@ @ y"


def test_a_glossarys_match_is_split_too():
    pieces = Segmenter(Codes(), glossaries=["a@@"]).segment("a@@ b")
    assert pieces == "a@@@ @ b"


@given(texts(LETTERS, gaps=[" ", "\n"]), merge_lists(LETTERS))
def test_words_come_back_whatever_the_merges(text, merges):
    segmenter = Segmenter(Codes(merges))
    assert segmenter.restore(segmenter.segment(text)).split() == text.split()


@given(texts(LETTERS, gaps=[" ", "\n"]), merge_lists(LETTERS, version="0.1"))
def test_and_with_dropout_and_old_codes(text, merges):
    segmenter = Segmenter(Codes(merges, version="0.1"))
    pieces = segmenter.segment(text, dropout=0.2, seed=1)
    assert segmenter.restore(pieces).split() == text.split()


def test_across_blocks(many_blocks):
    lines = ["a b\n"] * 40 + ["x @@ y\n"] * 3
    pieces = segment_file(Segmenter(Codes([("@", "@</w>")])), lines)
    assert remove_bpe(pieces) == "".join(lines)


def test_text_never_gets_the_id_of_the_end_token():
    encoder = Encoder(Segmenter(END_TOKEN), {"</s@@": 9, ">": 5}, toolkit="fairseq")
    assert encoder.encode("</s>", eos=True) == [4, 5, encoder.eos_id]
    assert encoder.decode([4, 5]) == "</s>"


def test_without_ids_that_text_is_a_piece_as_in_subword_nmt():
    assert Segmenter(END_TOKEN).segment("</s>") == "</s>"
