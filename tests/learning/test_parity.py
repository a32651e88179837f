"""Parity: translations of one text take about as many ids in each language."""

import json
import random
from pathlib import Path

import pytest
from support import saved
from tokenizer_support import bytes_of

from subword_tools import BpeError, BpeWarning, Input, learn_tokenizer


def language(letters, word_length, seed):
    """Return 200 lines. With the same seed, two languages have a word for each of the other's."""
    draw = random.Random(letters)
    words = ["".join(draw.choices(letters, k=word_length)) for _ in range(300)]
    weights = [1 / rank for rank in range(1, len(words) + 1)]
    draw = random.Random(seed)
    return [" ".join(draw.choices(words, weights, k=8)) for _ in range(200)]


def texts(seed):
    return [language("abcdefgh", 4, seed), language("абвгдежз", 7, seed)]


def spread(encoder):
    lengths = [len(encoder.encode_batch(text)[0]) for text in texts(seed=3)]
    return max(lengths) / min(lengths)


@pytest.mark.parametrize("separator", [None, "@@"])
def test_other_translations_cost_alike_and_the_file_has_the_weights(separator):
    options = {"size": 750, "separator": separator}
    fair = learn_tokenizer(map(iter, texts(1)), parity=texts(2), **options)
    assert spread(learn_tokenizer(texts(1), **options)) > 1.2
    assert spread(fair) < 1.1
    assert len(fair) == 750
    short, long = json.loads(bytes_of(fair))["made"]["parity"]
    assert short["weight"] < 1 < long["weight"]
    assert long["ids"] == len(fair.encode_batch(texts(2)[1])[0])


@pytest.mark.one_engine
def test_files_as_people_save_them_give_the_same_tokenizer(many_blocks):
    first, second = texts(2)
    parity = [saved("a", "\ufeff" + "\r\n".join(first)), saved("b", " \n".join(second) + "\n\n")]
    clean = learn_tokenizer(texts(1), 600, parity=[first, second])
    saved_so = learn_tokenizer(texts(1), 600, parity=[Input(name) for name in parity])
    assert json.loads(bytes_of(saved_so))["pieces"] == json.loads(bytes_of(clean))["pieces"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"parity": [["a", "b"], ["c"]]}, "ends at line 1, but .* at line 2"),
        ({"parity": [["a"], ["b"], ["c"]]}, "is 3, but that of inputs is 2"),
        ({"parity": [["a"]]}, "one file for each input"),
        ({"parity": [["a"], [" "]]}, "no words"),
        ({"parity": [["a"], ["1\tb"]]}, "hold a tab"),
        ({"parity": [["a"], ["b"]], "temperature": 5}, "no `temperature`"),
    ],
)
@pytest.mark.one_engine
def test_refusals(options, message):
    with pytest.raises(ValueError, match=message):
        learn_tokenizer(texts(1), **options)


@pytest.mark.one_engine
def test_the_command_reads_pipes_once_and_says_how_far_apart(shell):
    for name, lines in zip("abcd", texts(1) + texts(2), strict=True):
        saved(name, "\n".join(lines))
    done = shell("subword-tools learn-tokenizer -i <(cat a) <(cat b) --parity c d --size 750 -o m")
    lengths = [each["ids"] for each in json.loads(Path("m").read_bytes())["made"]["parity"]]
    assert f"takes {max(lengths) / min(lengths):.2f} times the ids" in done.err
    assert (
        "c is a translation"
        in shell("subword-tools learn-tokenizer -i a b --parity c d -o c", 2).err
    )


@pytest.mark.one_engine
def test_an_input_that_weights_cannot_help():
    first, second = texts(1)
    with pytest.raises(BpeError, match="no words"):
        learn_tokenizer([first, [""]], parity=texts(2))
    with pytest.warns(BpeWarning, match="could not bring"):
        learn_tokenizer([first, second[:1]], 600, parity=texts(2))
