"""The arguments that an Encoder and its methods refuse, with nothing written."""

import io
import os
import sys

import pytest
from support import KAMI

from subword_tools import (
    Encoder,
    Input,
    Segmenter,
    Vocabulary,
)

pytestmark = pytest.mark.one_engine


def encoder():
    """Return one that has an end token, and no start token."""
    return Encoder(Segmenter(KAMI), {"</s>": 0, "<unk>": 1, "kami": 2})


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Encoder(Segmenter(KAMI), {"a": 5}, toolkit="nothing"), "must be one of"),
        (lambda: Encoder(Segmenter(KAMI), Vocabulary({"a": 5})), "name the `toolkit`"),
        (lambda: Encoder(Segmenter(KAMI), {"</s>": 0, "<unk>": 0}), "both have the id 0"),
        (lambda: Encoder(Segmenter(KAMI), {"</s>": 0, "<unk>": 2**31}), "31 bits"),
        (lambda: encoder().encode("a\nb"), "more than one line"),
        (lambda: encoder().encode("a", bos=True), "no start token"),
        (lambda: encoder().encode_batch(["a\nb"]), "more than one line"),
        (lambda: encoder().encode_batch(["a"], eos=True, max_length=0), "at least 1"),
        (lambda: encoder().encode_batch(["a"], dropout=0.1, line=[1, 2]), "2 numbers for 1"),
        (lambda: encoder().encode_batch(["a"], line=[]), "0 numbers for 1"),
        (lambda: encoder().pieces("a\nb"), "more than one line"),
        (lambda: encoder().encode_batch(["a"], dropout=0.1, line=[-1]), "`line` must be"),
        (lambda: encoder().encode_batch(["a"], dropout=2), "from 0 to 1"),
        (lambda: encoder().encode_file(["a"], "out", dropout=2), "from 0 to 1"),
        (lambda: encoder().encode_file(["a"], "out", format="csv"), "must be one of"),
        (lambda: encoder().encode_file(["a"], io.BytesIO(), format="npy"), "must give a name"),
        (
            lambda: encoder().encode_file(Input(["a\tb"], columns=[1, 2]), "out", format="npy"),
            "choose one",
        ),
        (lambda: encoder().decode([3]), "3 is no id"),
        (lambda: encoder().piece_of(-1), "-1 is no id"),
        (lambda: encoder().decode_batch([2, 2], [0, 2, 1]), "must rise"),
        (lambda: encoder().decode_batch([2, 2], [0, 3]), "must rise"),
        (lambda: encoder().decode_batch([2, 2], [-1, 2]), "must rise"),
    ],
)
def test_a_wrong_value_is_refused(call, message, folder):
    with pytest.raises(ValueError, match=message):
        call()
    assert os.listdir() == ["C"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Encoder(KAMI, {"a": 0}), "expected a Segmenter"),
        (lambda: encoder().encode(b"a"), "must be str"),
        (lambda: encoder().encode_batch("a"), "not one string"),
        (lambda: encoder().encode_batch([b"a"]), "str.*bytes"),
    ],
)
def test_a_wrong_type_is_refused(call, message, folder):
    with pytest.raises(TypeError, match=message):
        call()
    assert os.listdir() == ["C"]


def test_values_at_the_limits_are_accepted():
    assert encoder().decode_batch([2, 2], [0, 0, 2, 2]) == ["", "kami kami", ""]
    assert encoder().decode_batch([], [0]) == []
    assert encoder().decode_batch([[2, 2], [2, 2]], [1, 2]) == ["kami", "kami kami"]
    ids, _ = encoder().encode_batch(["kami"], eos=True, max_length=1)
    assert ids.tolist() == [0]
    ids, _ = encoder().encode_batch(["kami"], eos=True, max_length=2**70)
    assert ids.tolist() == [2, 0]


@pytest.mark.parametrize("options", [{}, {"dropout": 0.3}, {"dropout": 0.3, "seed": 1}])
def test_a_list_of_tokens_is_no_line(options):
    encoder = Encoder(Segmenter(KAMI), {"</s>": 0, "<unk>": 1})
    with pytest.raises(TypeError, match="the text must be str, not list"):
        encoder.encode(["kami"], **options)


def test_encoding_does_not_enlarge_the_callers_string():
    """Python can keep a string's UTF-8 inside it, and a training loop holds its whole corpus."""
    line = " ".join(["żółw"] * 100)
    size = sys.getsizeof(line)
    encoder = Encoder(Segmenter(KAMI), {"</s>": 0, "<unk>": 1})
    encoder.encode(line)
    encoder.pieces(line)
    assert sys.getsizeof(line) == size


@pytest.mark.parametrize("lengths", [[-1], [3], [1, 1], []])
def test_lengths_must_fit_their_rows(lengths):
    encoder = Encoder(Segmenter(KAMI), {"<unk>": 0, "kami": 1})
    with pytest.raises(ValueError, match="the length of each row"):
        encoder.decode_batch([[1, 1]], lengths)
