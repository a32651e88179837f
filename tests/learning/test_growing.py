"""Which pieces get an id, in both kinds of tokenizer."""

import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from raw_support import texts
from support import file_of
from tokenizer_support import ENGLISH, POLISH, bytes_of, ids_of, portable_tokenizer

from subword_tools import BpeError, BpeWarning, Encoder, learn_tokenizer

both_kinds = pytest.mark.parametrize("separator", [None, "@@"])
RUSSIAN = ["мы читаем новые книги", "они читают старые книги"]


def pieces_of(encoder):
    return [encoder.piece_of(number) for number in range(len(encoder))]


def han_lines(count, length, alphabet):
    draw = random.Random(1)
    characters = [chr(0x4E00 + number) for number in range(alphabet)]
    return ["".join(draw.choices(characters, k=length)) for _ in range(count)]


@given(texts, texts, st.integers(0, 30), st.booleans())
def test_what_is_learned_and_extended_keeps_the_rules(first, second, room, split_digits):
    """Loading checks them."""
    old = learn_tokenizer([[f"a {first}\n" * 2]], 261 + room, split_digits=split_digits)
    new = learn_tokenizer([[f"b {second}\n" * 2]], len(old) + 30, continue_from=old)
    assert len(old) <= 261 + room
    assert pieces_of(Encoder.load(file_of(bytes_of(new))))[: len(old)] == pieces_of(old)


@pytest.mark.parametrize("size", [263, 264, 300, 550])
def test_the_size_is_exact(size):
    assert len(portable_tokenizer(size=size)) == size


def test_no_piece_spans_letters_and_punctuation_or_holds_a_tag():
    encoder = learn_tokenizer([["end. end, (end) x<t>y 2018"] * 9], protect=["<t>"])
    assert encoder.segmenter.segment("end. (end) x<t>y 2018") == "▁end . ▁( end ) ▁x <t> y ▁2018"


def test_split_digits_holds_when_extending():
    old = learn_tokenizer([["in 2018"] * 9], split_digits=True)
    new = learn_tokenizer([["on 1999"] * 9], continue_from=old)
    assert new.segmenter.segment("in 2018 on 1999") == "▁in ▁ 2 0 1 8 ▁on ▁ 1 9 9 9"


def test_a_frequent_character_beats_a_rare_merge():
    encoder = learn_tokenizer([["山"] + ["ab"] * 2], size=262)
    assert pieces_of(encoder)[-1] == "山"


@both_kinds
def test_a_piece_has_at_most_32_characters(separator):
    text = han_lines(1, 300, 3000) * 2 + ["-" * 200 + "x", "x" + "-" * 200 + "x"] * 2
    pieces = pieces_of(learn_tokenizer([text], separator=separator))
    assert 16 < max(map(len, pieces)) <= 32


@both_kinds
@pytest.mark.parametrize("temperature", [0.5, 5, 100])
def test_what_was_seen_once_makes_no_piece(separator, temperature):
    small = [*han_lines(4, 12, 500), "unrepeatable", "zxqj zxqj"]
    encoder = learn_tokenizer([ENGLISH, small], temperature=temperature, separator=separator)
    text = " " + " ".join(ENGLISH + small)
    for merge in json.loads(bytes_of(encoder))["merges"]:
        spelled = merge.replace(" ", "").replace("</w>", "").replace("▁", " ")
        assert text.count(spelled) >= 2, merge
    assert len(encoder.encode("zxqj")) == 1


@both_kinds
@pytest.mark.parametrize("size", [470, 520, 700])
def test_the_order_of_the_lines_changes_nothing(separator, size):
    text = han_lines(60, 8, 150) + ENGLISH[:9]
    forwards, backwards = (
        learn_tokenizer([lines], size, separator=separator) for lines in (text, text[::-1])
    )
    assert bytes_of(forwards) == bytes_of(backwards)


@both_kinds
def test_another_script_leaves_the_old_language_alone(separator):
    old = learn_tokenizer([ENGLISH, POLISH], 600, separator=separator)
    new = learn_tokenizer([RUSSIAN], 900, continue_from=old)
    assert ids_of(new, ENGLISH + POLISH) == ids_of(old, ENGLISH + POLISH)
    assert "<0x" not in new.segmenter.segment(RUSSIAN[0])


@both_kinds
@pytest.mark.parametrize("size", [None, 601])
@pytest.mark.filterwarnings("error")
def test_a_tag_is_added_without_text(separator, size):
    old = learn_tokenizer([ENGLISH, POLISH], 600, separator=separator)
    new = learn_tokenizer(size=size, protect=["<2fon>"], continue_from=old)
    assert pieces_of(new) == [*pieces_of(old), "<2fon>"]
    assert new.encode("<2fon>")[-1] == 600


def test_without_text_or_tags_there_is_nothing_to_add():
    with pytest.raises(BpeError, match="no words"):
        learn_tokenizer(size=600, continue_from=portable_tokenizer())
    with pytest.warns(BpeWarning, match="only 501 of 600"):
        learn_tokenizer(size=600, protect=["<x>"], continue_from=portable_tokenizer())


def test_a_piece_cannot_become_a_tag():
    with pytest.raises(BpeError, match="'he' cannot be protected"):
        learn_tokenizer(protect=["he"], continue_from=learn_tokenizer([["(he"] * 2]))


@both_kinds
def test_spare_ids_let_a_character_stand_anywhere(separator):
    old = learn_tokenizer([["好天气让人高兴。"] * 9], separator=separator)
    assert "<0x" not in old.segmenter.segment("天好 。让 兴")
    new = learn_tokenizer([["ɓera ƙofa"] * 9], continue_from=old)
    assert "<0x" not in new.segmenter.segment("aƙ aɓ")


@both_kinds
def test_two_light_occurrences_are_not_taken_for_a_heavy_one(separator):
    texts = [["xy", "xy", *"abcdefghijklmnopqr"], list("0123456789")]
    encoder = learn_tokenizer(texts, temperature=float("inf"), separator=separator)
    assert len(encoder.encode("xy")) == 1


def test_with_folded_case_spare_ids_go_to_capitals():
    encoder = learn_tokenizer([["Санкт Петербург"] * 9], fold_case=True)
    assert "<0x" not in encoder.segmenter.segment("СПб тС")
