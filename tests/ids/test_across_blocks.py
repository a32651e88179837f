"""What encoding carries from block to block: offsets, totals and the numbers of lines."""

import struct
from itertools import accumulate
from pathlib import Path

import numpy
import pytest
from support import KAMI, saved, warnings_of

from subword_tools import BpeError, Encoder, Input, Segmenter

pytestmark = pytest.mark.usefixtures("many_blocks")

PIECES = ["<s>", "<pad>", "</s>", "<unk>", "kami", "toru", "ka@@", "k@@", "a@@", "m@@", "mi", "i"]
IDS = {piece: number for number, piece in enumerate(PIECES)}
WORDS_PER_LINE = [number % 5 for number in range(60)]
TEXT = "".join("kami " * words + "\n" for words in WORDS_PER_LINE)
DRAWS = {"dropout": 0.4, "seed": 3}


def encoder_with(kami=4):
    return Encoder(Segmenter(KAMI), IDS | {"kami": kami})


@pytest.mark.parametrize(("kami", "id_type", "type_code"), [(4, "<u2", 8), (70000, "<u4", 9)])
def test_fairseqs_offsets_count_bytes_from_the_start(kami, id_type, type_code):
    encoder_with(kami).encode_file(saved("t", TEXT), "out", format="fairseq")
    rows = [[kami] * words + [IDS["</s>"]] for words in WORDS_PER_LINE]
    lengths = [len(row) for row in rows]
    width = numpy.dtype(id_type).itemsize
    offsets = [width * ids_before for ids_before in accumulate(lengths[:-1], initial=0)]
    index = struct.pack("<9sQBQ60i60q", b"MMIDIDX", 1, type_code, 60, *lengths, *offsets)
    assert Path("out.idx").read_bytes() == index
    assert numpy.fromfile("out.bin", id_type).tolist() == sum(rows, [])


@pytest.mark.parametrize("kami", [4, 70000])
def test_numpys_offsets_count_ids_from_the_start(kami):
    encoder_with(kami).encode_file(saved("t", TEXT), "out", format="npy")
    assert numpy.load("out.offsets.npy").tolist() == [0, *accumulate(WORDS_PER_LINE)]
    assert numpy.load("out.ids.npy").tolist() == [kami] * sum(WORDS_PER_LINE)


@pytest.mark.parametrize("first", [1, 500])
def test_each_line_of_a_batch_has_the_draws_of_its_number(first):
    encoder = encoder_with()
    line = "kami kami kami"
    numbers = range(first, first + 60)
    expected = [encoder.encode(line, line=number, **DRAWS) for number in numbers]
    for given in first, numbers:
        ids, offsets = encoder.encode_batch([line] * 60, line=given, **DRAWS)
        assert [row.tolist() for row in numpy.split(ids, offsets[1:-1])] == expected


@pytest.mark.parametrize(
    ("row", "columns"), [("kami kami\n", None), ("kami kami\tkami kami\n", [1, 2])]
)
def test_each_line_or_cell_of_a_file_has_the_draws_of_its_number(row, columns):
    encoder = encoder_with()
    encoder.encode_file(Input(saved("t", row * 40), columns=columns), "out", **DRAWS)
    cells = Path("out").read_text().replace("\t", "\n").splitlines()
    assert len(cells) == 40 * row.count("kami kami")
    for number, cell in enumerate(cells, 1):
        assert [*map(int, cell.split())] == encoder.encode("kami kami", line=number, **DRAWS)


@pytest.mark.parametrize("format", ["text", "npy", "fairseq"])
def test_unknown_pieces_are_counted_over_the_whole_file(format):
    path = saved("t", "kami x toru toru\n" * 50)
    messages = warnings_of(lambda: encoder_with().encode_file(path, "out", format=format, bos=True))
    assert messages == ["t: 50 of 200 pieces (25.00%) are unknown"]


def test_a_late_piece_with_no_id_has_its_line():
    encoder = Encoder(Segmenter(KAMI), {"<s>": 0, "</s>": 1, "kami": 2})
    lines = ["kami\tkami"] * 60 + ["kami\tx"] * 5
    with pytest.raises(BpeError, match="^t:61: a piece is not in"):
        encoder.encode_file(Input(saved("t", "\n".join(lines)), columns=[1, 2]), "out")
    with pytest.raises(BpeError, match="^<text>:61: a piece is not in"):
        encoder.encode_batch(["kami"] * 60 + ["x"] * 5)


@pytest.mark.parametrize(("row", "columns"), [("{}\n", None), ("4\t{}\n", [1, 2])])
def test_a_late_id_with_no_piece_has_its_line(row, columns):
    path = saved("t", row.format(4) * 60 + row.format(99) * 5)
    with pytest.raises(BpeError, match="^t:61: '99' is no id"):
        encoder_with().decode_file(Input(path, columns=columns), "out")


def test_ids_of_raw_text_are_not_decoded_as_plain():
    encoder = Encoder(Segmenter(KAMI), IDS | {"@@,": 12})
    path = saved("t", "4 12\n" * 60)
    with pytest.raises(BpeError, match="use `raw`"):
        encoder.decode_file(path, "out")


def test_a_late_line_of_ids_that_ends_in_cr_alone_is_refused():
    path = saved("t", "4\r\n" * 60 + "4\r5\r")
    with pytest.raises(BpeError, match="ends in CR alone"):
        encoder_with().decode_file(path, "out")
    assert not Path("out").exists()
