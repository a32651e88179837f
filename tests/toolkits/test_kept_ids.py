"""An input of `export` that has ids keeps them."""

import json
import warnings
from collections import Counter
from pathlib import Path

import pytest
from support import KAMI, saved

from subword_tools import BpeError, Vocabulary, export
from subword_tools.model.formats.numbering import read_id_table

pytestmark = [pytest.mark.one_engine, pytest.mark.usefixtures("folder")]

SOCKEYE = {"<pad>": 0, "<unk>": 1, "<s>": 2, "</s>": 3}
OLD = SOCKEYE | {"ż": 4, "toru": 5, "ka@@": 8}
NEW = {"nowa": 9, "ka@@": 5, "q": 1}
NAMES = {"marian": "out.yml", "sockeye": "out.json", "huggingface": "tokenizer.json"}


def exported(toolkit, old, *more, **options):
    """Export a JSON id table and more inputs. Return the ids that result, and the warnings."""
    Path("old.json").write_text(json.dumps(old))
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        text = export(toolkit, [*more, Path("old.json")], **options)
    name = NAMES.get(toolkit, "out")
    Path(name).write_text(text, "utf-8")
    table = read_id_table(name, None if toolkit in NAMES else toolkit, "@@")
    return dict(table.entries), [str(warning.message) for warning in caught]


@pytest.mark.parametrize("toolkit", NAMES)
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"complete": True},
        {"complete": True, "character_coverage": 0.9},
        {"min_count": 6},
    ],
)
def test_old_pieces_stay_and_new_ones_follow(toolkit, options):
    codes = KAMI if toolkit == "huggingface" or "complete" in options else None
    ids, said = exported(toolkit, OLD, NEW, codes=codes, **options)
    assert OLD.items() <= ids.items()
    assert ids["nowa"] == 9
    assert ("q" in ids) == options.keys().isdisjoint(["min_count", "character_coverage"])
    assert said == []


def test_additions_follow_and_are_made_once():
    options = {"codes": KAMI, "complete": True, "byte_fallback": True}
    ids, _ = exported("marian", OLD, **options)
    assert OLD.items() <= ids.items()
    assert min(ids["ż@@"], ids["<0x00>"]) > 8
    assert "<" not in ids  # special tokens are no text
    assert exported("marian", ids, **options) == (ids, [])


@pytest.mark.parametrize("toolkit", ["fairseq", "opennmt", "joeynmt"])
def test_lines_keep_their_ids_across_gaps(toolkit):
    ids, _ = exported(toolkit, {"ż": 4, "a\xa0b": 5, "ka@@": 8}, NEW)
    assert list(ids)[4:] == ["ż", "a\xa0b", "<unused6>", "<unused7>", "ka@@", "nowa", "q"]


def test_a_row_that_the_file_cannot_hold_is_refused():
    with pytest.raises(BpeError, match=r"cannot hold .*u2028"):
        exported("joeynmt", {"ż": 4, "a\u2028": 5, "ka@@": 6})


@pytest.mark.parametrize(
    ("toolkit", "old"),
    [
        ("sockeye", {"</s>": 0, "<unk>": 1, "a": 2, "b": 3}),
        ("fairseq", OLD),
        ("marian", {"a": 0, "b": 1}),
    ],
)
def test_an_export_that_would_move_or_add_an_id_is_refused(toolkit, old):
    with pytest.raises(BpeError, match=f"{toolkit} needs"):
        exported(toolkit, old)


@pytest.mark.parametrize(
    ("old", "with_min_count"),
    [
        ("a 9\nb 5\n<2de> 70\n", "new 100\n<2de> 70\na 9\n"),
        # Only fairseq writes this row, so the order is known to be a model's ids.
        ("a 9\nb 5\nmadeupword0000 0\n", "a 9\nb 5\nmadeupword0000 0\nnew 100\n"),
    ],
)
def test_a_dictionary_keeps_its_order(old, with_min_count):
    inputs = [Path(saved("dict.txt", old)), {"new": 100}]
    assert export("fairseq", inputs) == old + "new 100\n"
    assert export("fairseq", inputs, min_count=6) == with_min_count


@pytest.mark.parametrize(
    ("old", "added"),
    [
        ({"a": 2, "b": 3, "c": 4}, {"</s>": 0, "<unk>": 1}),
        ({"eos": 0, "UNK": 1, "a": 2}, {}),
        ({"<unk>": 3, "</s>": 5, "a": 9}, {}),
    ],
)
def test_marian_takes_any_ids(old, added):
    assert exported("marian", old)[0] == old | added


def test_a_huge_gap_is_not_filled():
    with pytest.raises(BpeError, match="too many to fill"):
        exported("sockeye", SOCKEYE | {"a": 10**7})


def test_tables_must_agree():
    assert exported("marian", OLD, SOCKEYE | {"x": 6}) == (OLD | {"x": 6}, [])
    with pytest.raises(BpeError, match=r"'toru' has the id 5, but 6 .* ambiguous"):
        exported("marian", OLD, SOCKEYE | {"toru": 6})
    with pytest.raises(BpeError, match=r"the id 5 is 'toru', but 'x' .* ambiguous"):
        exported("marian", OLD, SOCKEYE | {"x": 5})


def test_a_list_with_its_special_tokens_keeps_its_lines():
    old = "<unk>\n<pad>\n<s>\n</s>\ntoru\nka@@\n"
    Path("old").write_text(old)
    assert export("joeynmt", [Path("old"), NEW]) == old + "nowa\nq\n"


def test_ids_may_come_through_a_pipe(shell):
    old = r"<(printf '</s> 0\n<unk> 1\nb 2\na 3\n')"
    done = shell(f"echo a 7 | subword-tools export --format marian -i - {old}")
    assert (done.out, done.err) == ('"</s>": 0\n"<unk>": 1\n"b": 2\n"a": 3\n', "")


def test_a_vocabulary_refuses_to_drop_ids():
    Path("old.json").write_text(json.dumps(OLD))
    with pytest.raises(BpeError, match="it has ids"):
        Vocabulary.load("old.json")


def test_hugging_face_refuses_byte_pieces():
    with pytest.raises(BpeError, match="byte pieces"):
        exported("huggingface", OLD | {"<0x41>@@": 9}, codes=KAMI)


def test_no_piece_takes_a_special_tokens_place_in_hugging_face():
    text = export("huggingface", codes=KAMI[:0], ids=SOCKEYE | {"<unk>@@": 4})
    assert json.loads(text)["model"]["vocab"]["<unk>"] == 1


def test_rising_numbers_are_ids():
    assert export("marian", ["</s> 4", "<unk> 5", "a 7"]) == '"</s>": 4\n"<unk>": 5\n"a": 7\n'
    assert export("marian", ["a 4", "b 5", "c 7"]).endswith('"a": 4\n"b": 5\n"c": 7\n')
    assert export("fairseq", Counter(a=4, b=5, c=7)) == "c 7\nb 5\na 4\n"


def test_an_empty_input_among_others_is_refused():
    with pytest.raises(BpeError, match=r"old\.json: it lists no pieces"):
        exported("marian", {}, NEW)


def test_a_list_with_only_some_special_tokens_is_not_renumbered():
    with pytest.raises(BpeError, match="marian needs </s>"):
        export("marian", saved("list", "[PAD]\n[UNK]\na\nlow\n"))


def test_special_tokens_of_another_spelling_keep_their_ids():
    ids, _ = exported("marian", {"<EOS>": 0, "<GO>": 1, "<UNK>": 2, "a": 3})
    assert ids == {"</s>": 0, "<GO>": 1, "<unk>": 2, "a": 3}
