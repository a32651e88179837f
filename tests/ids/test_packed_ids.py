"""Ids travel in two bytes or four, and no id may pass for a line end or for a missing piece."""

import io

import numpy
import pytest
from support import KAMI, tiny_blocks, tiny_word_cache

from subword_tools import BpeError, Encoder, Segmenter

# The greatest id of a table, on both sides of the change from two bytes to four.
GREATEST_IDS = [0xFFFC, 0xFFFD, 0xFFFE, 0xFFFF, 0x10000, 0xFFFFFF, 2**31 - 1]
# Side by side, the ids of `a` and `b` hold the bytes of a line end. Those of `c` are gaps in text.
AWKWARD_IDS = {"a": 0xFF00, "b": 0x00FF, "c": 0x200A}
LINES = ["kami a b", "", " kami  kami ", "c", "a b " * 40, "kami"]


def expected_ids(table):
    return [[table[word] for word in line.split()] for line in LINES]


@pytest.mark.parametrize("greatest", GREATEST_IDS)
@pytest.mark.parametrize("unknown", [{}, {"<unk>": 1}], ids=["no unk", "unk"])
def test_every_call_gives_the_tables_ids(greatest, unknown, many_blocks):
    table = {"</s>": 0, **unknown, **AWKWARD_IDS, "kami": greatest}
    encoder = Encoder(Segmenter(KAMI), table)
    expected = expected_ids(table)
    assert [encoder.encode(line) for line in LINES] == expected
    assert [[piece["id"] for piece in encoder.pieces(line)] for line in LINES] == expected

    ids, offsets = encoder.encode_batch(LINES)
    assert [row.tolist() for row in numpy.split(ids, offsets[1:-1])] == expected

    encoder.encode_file(LINES, "set", format="npy")
    assert numpy.load("set.ids.npy").tolist() == ids.tolist()
    assert numpy.load("set.offsets.npy").tolist() == offsets.tolist()

    written = io.StringIO()
    encoder.encode_file(io.StringIO("\n".join(LINES)), written)  # the last line has no LF
    assert [list(map(int, line.split())) for line in written.getvalue().splitlines()] == expected


@pytest.mark.parametrize("greatest", GREATEST_IDS)
def test_a_piece_with_no_id_is_refused_at_its_line(greatest):
    encoder = Encoder(Segmenter(KAMI), {"</s>": 0, **AWKWARD_IDS, "kami": greatest})
    with pytest.raises(BpeError, match="<text>:1: a piece is not in"):
        encoder.encode("kami z")
    with tiny_blocks(40), pytest.raises(BpeError, match="<text>:7: a piece is not in"):
        encoder.encode_batch([*LINES, "kami z"])


def test_words_that_never_repeat_get_the_same_ids_past_the_cache():
    digits = {
        f"{digit}{end}": 10 * len(end) + digit + 2 for digit in range(10) for end in ("", "@@")
    }
    table = {"</s>": 0, "<unk>": 1, **digits}
    lines = [f" {number}  {number + 1}" for number in range(100_000, 130_000, 2)]
    with tiny_word_cache(1024):
        ids, offsets = Encoder(Segmenter(KAMI), table).encode_batch(lines)
    pieces = Segmenter(KAMI).segment(" ".join(lines)).split()
    assert ids.tolist() == [table[piece] for piece in pieces]
    assert offsets.tolist() == list(range(0, len(pieces) + 1, 12))
