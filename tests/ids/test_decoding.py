"""Decoding changes no text."""

from pathlib import Path

import numpy
import pytest
from support import KAMI, saved

from subword_tools import Codes, Encoder, Input, Segmenter, export, remove_bpe

TABLE = {"<s>": 0, "<pad>": 1, "</s>": 2, "<unk>": 3, "kami": 4, "toru": 5, "12": 6}


@pytest.mark.parametrize("tag", ["<unk>", "<2de>", "[de]", "__de__", "｟ph｠", "<0xe5>"])
def test_a_case_piece_leaves_a_tag_as_it_is(tag):
    pieces = f"<U> to@@ {tag} <U> {tag} <C> {tag} <U> to@@ \u0301ru"
    assert remove_bpe(pieces, raw=True) == f"TO{tag} {tag} {tag} TO\u0301RU"


def test_a_case_piece_leaves_a_stray_byte_as_it_is():
    assert remove_bpe("<U> a@@ <0xE5>", raw=True, byte_fallback=True) == "A<0xE5>"


def test_a_word_regex_selects_from_the_decoded_text(many_blocks):
    ids = Input(saved("ids", "4 6 5\n" * 40), word_regex=r"\p{L}+")
    Encoder(Segmenter(KAMI), TABLE).decode_file(ids, "out")
    assert Path("out").read_text() == "kami toru\n" * 40


@pytest.mark.parametrize("columns", [[2], [1, 2], [1]])
def test_columns_keep_every_cr(columns, many_blocks):
    codes = Codes(KAMI, raw=True)
    table = export("sockeye", {"kami": 1}, codes=codes, byte_fallback=True)
    encoder = Encoder(Segmenter(codes), saved("v.json", table), byte_fallback=True)
    text = b"kami\ttoru\r\nkami\r\t\r\n\tkami\r\r\na\tb\n" * 10
    encoder.encode_file(Input(saved("text", text), columns=columns), "ids")
    assert Path("ids").read_bytes().count(b"\r\n") == 30
    encoder.decode_file(Input("ids", columns=columns), "out")
    assert Path("out").read_bytes() == text


@pytest.mark.one_engine
@pytest.mark.parametrize("padded", [False, True])
@pytest.mark.parametrize("lines", [["kami toru kami", "toru"], ["kami"], ["", ""], []])
def test_decode_batch_takes_the_pair_as_one_argument(lines, padded):
    encoder = Encoder(Segmenter(KAMI), TABLE)
    assert encoder.decode_batch(encoder.encode_batch(lines, padded=padded)) == lines


@pytest.mark.one_engine
@pytest.mark.parametrize("second", [[0, 5, 2], [0, 5], [5, 2]])
def test_two_rows_in_a_tuple_are_still_two_lines(second):
    rows = numpy.array([4, 4]), numpy.array(second)
    assert Encoder(Segmenter(KAMI), TABLE).decode_batch(rows) == ["kami kami", "toru"]


def test_pieces_with_a_separator_that_holds_a_space():
    table = {"<unk>": 0, "</s>": 1, "to": 2, "+": 3, "kami": 4}
    encoder = Encoder(Segmenter(KAMI, separator=" +"), table)
    pieces = encoder.pieces("tokami")
    assert [piece["id"] for piece in pieces] == encoder.encode("tokami") == [2, 3, 4]
    assert [(piece["start"], piece["end"]) for piece in pieces] == [(0, 2), (2, 2), (2, 6)]


@pytest.mark.one_engine
@pytest.mark.posix("/dev/null")
@pytest.mark.parametrize("name", ["bin/", ".", "bin/..", "/dev/null"])
def test_a_data_set_needs_the_start_of_a_name(name, folder):
    Path("bin").mkdir()
    with pytest.raises(ValueError, match="the start of a file's name"):
        Encoder(Segmenter(KAMI), TABLE).encode_file(["kami"], name, format="npy")
    assert sorted(path.name for path in folder.rglob("*")) == ["C", "bin"]
