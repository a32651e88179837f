"""What holds for every tokenizer that is learned or extended, whichever pieces it chooses."""

import json
import re
from pathlib import Path

import pytest
import raw_support
from hypothesis import given, settings
from hypothesis import strategies as st
from support import SAMPLES, file_of, saved, tiny_blocks, use_engine, warnings_of
from tokenizer_support import (
    AWKWARD_LINES,
    ENGLISH,
    POLISH,
    TAGS,
    bytes_of,
    ids_of,
    learn_with_separator,
    least_size,
    run,
)

from subword_tools import (
    BpeError,
    Encoder,
    Segmenter,
    count_words,
    export,
    learn,
)

pytestmark = [
    pytest.mark.one_engine,
    pytest.mark.filterwarnings("ignore::subword_tools.BpeWarning"),
]

TOOLKITS = ["fairseq", "marian", "sockeye", "opennmt", "joeynmt"]
lines = raw_support.texts.map(lambda text: text.replace("\n", " ").rstrip("\r"))
# Only pairs that occur twice merge, so each line is repeated.
texts = st.lists(lines, min_size=1, max_size=3).map(lambda some: [*some, "ab Ab 12 abba"] * 2)
corpora = st.lists(texts, min_size=1, max_size=3)
rooms = st.integers(0, 60)
tag_lists = st.lists(st.sampled_from([*TAGS, "ab", "Ab", "12", "山", "a,b"]))
options = st.fixed_dictionaries(
    {
        "fold_case": st.booleans(),
        "split_digits": st.booleans(),
        "protect": tag_lists,
        "toolkit": st.sampled_from(TOOLKITS),
    }
)


def learned(corpus, room, chosen):
    temperature = len(corpus)  # one text has no other to be weighed against
    return learn_with_separator(
        corpus, least_size(**chosen) + room, temperature=temperature, **chosen
    )


def rows_of(encoder):
    return list(json.loads(bytes_of(encoder))["pieces"].items())


def assert_extends(new, old):
    """Check that the old merges and ids come first, and that no setting is lost."""
    assert rows_of(new)[: len(rows_of(old))] == rows_of(old)
    after, before = json.loads(bytes_of(new)), json.loads(bytes_of(old))
    assert after["merges"][: len(before["merges"])] == before["merges"]
    assert after["special_ids"] == before["special_ids"]
    for growing in "protected", "vocabulary":
        assert {*after["settings"].pop(growing)} >= {*before["settings"].pop(growing)}
    assert after["settings"] == before["settings"]


def checked_for_size(corpus, size, **chosen):
    """Learn a tokenizer, and check that it has the size, or that one warning says what it has."""
    made = []
    warnings = warnings_of(lambda: made.append(learn_with_separator(corpus, size, **chosen)))
    [encoder] = made
    reached = [int(n) for text in warnings for n in re.findall(rf"only (\d+) of {size} ids", text)]
    assert len(encoder) <= size
    assert reached == ([] if len(encoder) == size else [len(encoder)])
    return encoder


@given(corpora, rooms, options)
def test_the_size_is_exact_or_a_warning_gives_it(corpus, room, chosen):
    encoder = checked_for_size(corpus, least_size(**chosen) + room, **chosen)
    assert len({encoder.piece_of(number) for number in range(len(encoder))}) == len(encoder)


@given(st.integers(0, 250), options)
def test_enough_text_always_reaches_the_size(room, chosen):
    assert len(learned([ENGLISH, POLISH], room, chosen)) == least_size(**chosen) + room


def test_too_little_text_is_warned_of():
    assert len(checked_for_size([ENGLISH], 32000)) < 32000


@given(options)
def test_too_small_a_size_gives_the_least(chosen):
    least = least_size(**chosen)
    assert len(learn_with_separator([ENGLISH], least, **chosen)) == least
    with pytest.raises(ValueError, match=f"at least {least}\\b"):
        learn_with_separator([ENGLISH], least - 1, **chosen)


@given(corpora, rooms, options, lines, st.sampled_from([0, 0.3, 1]))
def test_every_line_comes_back_from_the_ids_of_its_pieces(corpus, room, chosen, unseen, dropout):
    encoder = learned(corpus, room, chosen)
    segmenter = Segmenter(file_of(bytes_of(encoder)))
    for number, line in enumerate([unseen, *corpus[0], *AWKWARD_LINES], 1):
        draws = {"dropout": dropout, "seed": 7, "line": number}
        ids = encoder.encode(line, **draws)
        assert encoder.decode(ids) == line
        pieces = segmenter.segment(line, **draws)
        assert pieces == " ".join(map(encoder.piece_of, ids))
        assert segmenter.restore(pieces) == line


@given(corpora, rooms, options, lines)
def test_saving_and_loading_changes_no_id_and_no_byte(corpus, room, chosen, unseen):
    encoder = learned(corpus, room, chosen)
    loaded = Encoder.load(file_of(bytes_of(encoder)))
    assert bytes_of(loaded) == bytes_of(encoder)
    assert ids_of(loaded, [unseen, *corpus[0]]) == ids_of(encoder, [unseen, *corpus[0]])
    for role in "unk_id", "pad_id", "bos_id", "eos_id":
        assert getattr(loaded, role) == getattr(encoder, role)


@settings(max_examples=20)
@given(corpora, rooms, options)
def test_the_file_depends_on_neither_the_engine_nor_the_workers(corpus, room, chosen):
    expected = bytes_of(learned(corpus, room, {**chosen, "workers": 1}))
    with tiny_blocks(16):
        assert bytes_of(learned(corpus, room, {**chosen, "workers": 3})) == expected
    with use_engine("python"):
        assert bytes_of(learned(corpus, room, chosen)) == expected


@settings(max_examples=25)
@given(corpora, rooms, options, corpora, rooms, tag_lists, lines)
def test_extending_moves_no_id(corpus, room, chosen, more_text, more_room, tags, unseen):
    old = learned(corpus, room, chosen)
    extending = {"continue_from": old, "protect": tags}
    new = checked_for_size(more_text, least_size(**extending) + more_room + 1, **extending)
    assert_extends(new, old)
    for line in unseen, *corpus[0], *more_text[0]:
        assert new.decode(old.encode(line)) == line
        assert new.decode(new.encode(line)) == line


def packed(corpus, raw, byte_fallback, has_filter, step):
    """Return the encoder of a model that has separate files, with ids that are `step` apart."""
    text = [line for each in corpus for line in each]
    codes = learn(text, 15, raw=raw)
    pieces = count_words([Segmenter(codes).segment(line) for line in text])
    table = export("sockeye", pieces, codes=codes, complete=True, byte_fallback=byte_fallback)
    ids = {piece: number * step for piece, number in json.loads(table).items()}
    segmenter = Segmenter(codes, vocabulary=pieces if has_filter else None, glossaries=[r"\d+"])
    return Encoder(segmenter, ids, byte_fallback=byte_fallback)


@pytest.mark.parametrize("step", [1, 3], ids=["no gaps", "gaps"])
@pytest.mark.parametrize("has_filter", [False, True], ids=["no filter", "filter"])
@pytest.mark.parametrize("byte_fallback", [False, True], ids=["no bytes", "bytes"])
@pytest.mark.parametrize("raw", [False, True], ids=["plain", "raw"])
@settings(max_examples=4)
@given(start=st.integers(0, 40), room=st.integers(120, 200))
def test_extending_a_packed_model_moves_no_id(raw, byte_fallback, has_filter, step, start, room):
    english = ENGLISH[start : start + 10]
    old = packed([english], raw, byte_fallback, has_filter, step)
    size = len(old) + room
    new = learn_with_separator([POLISH], size, continue_from=file_of(bytes_of(old)), protect=TAGS)

    assert len(new) == size
    assert_extends(new, old)
    assert new.encode("<2de> <2pl>") == [len(old), len(old) + 1]
    assert sum(map(len, ids_of(new, POLISH))) < sum(map(len, ids_of(old, POLISH)))
    for line in english:
        assert new.decode(old.encode(line)) == line
    for line in english + POLISH:
        assert new.decode(new.encode(line)) == line


def test_special_tokens_come_first_and_then_the_tags_in_their_order():
    encoder = learned([ENGLISH], 20, {"protect": ["<2zh>", "<2de>"]})
    first = [encoder.piece_of(number) for number in range(6)]
    assert first == ["<s>", "<pad>", "</s>", "<unk>", "<2zh>", "<2de>"]


@pytest.mark.parametrize("split_digits", [False, True])
def test_digits_stay_split_when_a_tokenizer_is_extended(split_digits):
    old = learned([["2018 was"] * 5], 12, {"split_digits": split_digits})
    new = learn_with_separator([["1999 ١٢٣"] * 5], len(old) + 12, continue_from=old)
    pieces = new.segmenter.segment("2018 1999 ١٢٣").split()
    assert len(pieces) == (11 if split_digits else 3)


@pytest.mark.parametrize(
    "option", [{"fold_case": True}, {"split_digits": True}, {"toolkit": "marian"}]
)
def test_extending_cannot_change_a_setting(option):
    old = learned([ENGLISH], 10, {})
    with pytest.raises(ValueError, match=f"`{next(iter(option))}` contradicts"):
        learn_with_separator([POLISH], len(old) + 10, continue_from=old, **option)


def test_codes_cannot_be_extended(folder):
    with pytest.raises(BpeError, match=r"^C: .*no ids"):
        learn_with_separator([POLISH], continue_from="C")


def test_an_iterator_gives_what_a_list_does():
    texts = iter([iter(ENGLISH), iter(POLISH[:9])])
    once = learn_with_separator(texts, least_size() + 80, temperature=2)
    assert rows_of(once) == rows_of(learned([ENGLISH, POLISH[:9]], 80, {}))


@pytest.mark.posix("named pipes")
def test_the_command_reads_each_pipe_once(shell):
    saved("tags", "\n".join(TAGS))
    for name, sample in zip(["en", "pl"], SAMPLES, strict=True):
        saved(name, Path(sample).read_bytes())
    chosen = {"protect": "tags", "temperature": 5, "fold_case": True, "split_digits": True}
    size = least_size(**chosen) + 80
    flags = f"--size {size} --temperature 5 --fold-case --split-digits"
    shell(f"subword-tools learn-tokenizer -i <(cat en) <(cat pl) --protect <(cat tags) {flags} > a")
    run(f"learn-tokenizer -i en pl --protect tags {flags} -o b")

    expected = learn_with_separator(["en", "pl"], size, **chosen)
    assert rows_of(Encoder.load("a")) == rows_of(expected)
    assert Path("b").read_bytes() == bytes_of(expected)
    assert json.loads(bytes_of(expected))["made"]["inputs"] == [
        {"name": name, "size": Path(name).stat().st_size} for name in ("en", "pl")
    ]


@pytest.mark.parametrize("string", ["<unk>", "</s>", "<C>", "b@"])
def test_a_string_that_cannot_be_one_piece_is_refused(string):
    with pytest.raises(BpeError, match="cannot be protected"):
        learn_with_separator([ENGLISH], 500, protect=[string], fold_case=True)


def test_an_extension_with_no_room_for_its_text_is_refused():
    old = learn_with_separator([ENGLISH], 500)
    with pytest.raises(ValueError, match="no piece from the text"):
        learn_with_separator([POLISH], 500, continue_from=old)
