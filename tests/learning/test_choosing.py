"""Which pieces get an id, and where a tokenizer cuts its text."""

import json
from pathlib import Path

import pytest
from tokenizer_support import bytes_of, learn_with_separator

from subword_tools import BpeError, Encoder, explain

LEAST = 405  # special tokens, fixed pieces, ASCII and byte pieces


def learned(counts, room):
    """Return the pieces that a tokenizer chooses, and the tokenizer."""
    encoder = learn_with_separator([counts], LEAST + room)
    return [encoder.piece_of(number) for number in range(LEAST, len(encoder))], encoder


def pieces_of(encoder, text):
    return encoder.segmenter.segment(text).split()


@pytest.mark.one_engine
def test_the_least_size_has_only_bytes_that_some_text_needs():
    with pytest.raises(ValueError, match=f"at least {LEAST},"):
        learn_with_separator([["a"]], LEAST - 1)
    encoder = learn_with_separator([["a"]], LEAST)
    listed = {encoder.piece_of(number) for number in range(LEAST)}
    assert {"a", "a@@", "<0x09>", "<0xC2>@@", "<0xF4>@@", "<0x80>", "<0xBF>@@"} <= listed
    assert not {"<0x61>", "<0x09>@@", "<0x0A>", "<0xC2>", "<0xC1>@@", "<0xF5>@@"} & listed


def test_the_least_size_can_write_every_character():
    encoder = learn_with_separator([["a"]], LEAST)
    codes = [*range(0x900), *range(0xE000, 0x110000, 0x3F1)]
    line = " ".join(f"{c} a{c}b 1{c}{c} {c}\u0301" for c in map(chr, codes) if c != "\n")
    ids = encoder.encode(line)
    assert encoder.unk_id not in ids
    assert encoder.decode(ids) == line


def test_a_piece_that_only_leads_to_a_larger_one_gets_no_id():
    chosen, encoder = learned({"abc": 100, "wx": 50, "yz": 40, "qr": 30, "st": 3}, room=4)
    assert chosen == ["abc", "wx", "yz", "qr"]
    assert pieces_of(encoder, "abc") == ["abc"]
    [word] = explain("bc", encoder.segmenter)
    assert word["unknown"] == [("bc", "b@@ c")]


def test_rare_words_that_get_no_id_win_one_for_their_common_part():
    # One id is left after the frequent words. `ab@@` saves little until the price drops the others.
    frequent = dict.fromkeys(
        ["cd", "ef", "gh", "ij", "kl", "mn", "op", "qr", "st", "uv", "AB"], 100
    )
    chosen, _ = learned({**frequent, "abx": 10, "aby": 9, "abz": 8}, room=12)
    assert set(chosen) == {*frequent, "ab@@"}


def test_a_word_that_gets_an_id_wins_none_for_its_parts():
    # If the price were too high for `abc`, its uses would go to a part, which would then beat `st`.
    chosen, _ = learned({"wx": 1000, "abc": 100, "yz": 50, "st": 5}, room=4)
    assert chosen == ["wx", "abc", "yz", "st"]


@pytest.mark.parametrize(
    ("counts", "room", "most_ids"),
    [
        ({"海海ż": 46, "山": 38, "川山aż": 18, "b": 40, "ża": 54, "a": 15}, 3, 493),
        (
            {
                "ż川": 294,
                "川": 280,
                "ż山ż": 207,
                "川山山": 185,
                "ż": 65,
                "海": 295,
                "ż山": 2,
                "bż": 120,
            },
            4,
            3088,
        ),
    ],
    ids=["two full steps first", "half steps later"],
)
def test_a_price_that_swings_is_settled(counts, room, most_ids):
    """With fewer rounds, or with other steps between them, these texts need more ids."""
    _, encoder = learned(counts, room)
    assert sum(count * len(encoder.encode(word)) for word, count in counts.items()) <= most_ids


def test_a_character_gets_an_id_by_the_bytes_that_it_saves():
    chosen, _ = learned({"ab": 30, "山": 10, "ż": 10}, room=2)
    assert chosen == ["山", "ab"]


def test_a_merge_that_leads_to_no_id_is_dropped(folder):
    chosen, encoder = learned({"ab": 9, "cd": 8, "山": 50}, room=2)
    encoder.save("model")
    assert chosen == ["山", "ab"]
    assert json.loads(Path("model").read_bytes())["merges"] == ["a b</w>"]


def test_a_merge_that_leads_to_a_piece_with_an_id_stays():
    chosen, encoder = learned({"abcd": 100, "wx": 50, "山": 9, "海": 8}, room=4)
    assert chosen == ["abcd", "wx", "山", "海"]
    assert pieces_of(encoder, "abcd") == ["abcd"]


def test_extending_keeps_an_old_merge_that_leads_to_no_id():
    """Later merges may build on it, and dropout draws once for each merge that could apply."""
    _, old = learned({"ab": 9, "cd": 8}, room=2)
    content = json.loads(bytes_of(old))
    content["merges"].insert(1, "x y")
    content["counts"]["merges"] += 1
    old = Encoder.load([json.dumps(content)])
    new = learn_with_separator([{"ef": 9, "gh": 2, "山": 50}], len(old) + 2, continue_from=old)
    assert json.loads(bytes_of(new))["merges"] == ["a b</w>", "x y", "c d</w>", "e f</w>"]


def test_extending_keeps_a_new_merge_that_leads_to_an_old_id():
    _, old = learned({"ab": 9}, room=1)
    content = json.loads(bytes_of(old))
    content["merges"] = []
    content["counts"]["merges"] = 0
    old = Encoder.load([json.dumps(content)])
    assert pieces_of(old, "ab") == ["a@@", "b"]
    counts = {"ab": 99, "cd": 5, "ef": 4, "gh": 3, "ij": 2}
    new = learn_with_separator([counts], len(old) + 4, continue_from=old)
    assert pieces_of(new, " ".join(counts)) == list(counts)


def test_extending_spends_no_room_on_a_piece_that_has_an_id():
    _, old = learned({"ab": 9}, room=1)
    new = learn_with_separator([{"ab": 99, "cd": 5}], len(old) + 1, continue_from=old)
    assert new.piece_of(len(old)) == "cd"


@pytest.mark.parametrize(
    "word", ["می\u200cرود", "བོད་སྐད་", "l'homme", "ខ្ញុំ\u200bទៅ", "好，好。", "သည်။", '...")', "1,000"]
)
def test_joiners_and_runs_stay_inside_a_token(word):
    _, encoder = learned({word: 100}, room=8)
    assert pieces_of(encoder, word) == [word]


def test_a_joiner_in_capitals_comes_back():
    encoder = learn_with_separator([{"don": 50, "l't": 50, "n't": 9}], LEAST + 6, fold_case=True)
    line = "L'T DON'T O'Brien 'T"
    assert encoder.decode(encoder.encode(line)) == line


@pytest.mark.one_engine
def test_the_rules_for_tokens_come_from_the_file(folder):
    learned({"l'a": 100, "...": 100}, room=4)[1].save("model")
    content = json.loads(Path("model").read_bytes())
    content["settings"].update(joiners="", punctuation_runs=False)
    encoder = Encoder.load([json.dumps(content)])
    assert [len(word["tokens"]) for word in explain("l'a ...", encoder.segmenter)] == [3, 3]
    content["settings"]["joiners"] = "<"
    with pytest.raises(BpeError, match="a joiner is white space or <"):
        Encoder.load([json.dumps(content)])


def test_dropout_does_not_fall_into_bytes_for_letters_of_frequent_words():
    # Each of these letters occurs only inside a word that has an id.
    _, encoder = learned({"żółw": 5000, "ab": 3, "cd": 3, "ef": 3, "gh": 3}, room=7)
    assert encoder.segmenter.segment("żółw", dropout=1) == "ż@@ ó@@ ł@@ w"
