"""What an id table answers, whichever file it came from."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from subword_tools import Codes, Encoder, Segmenter
from subword_tools.engine.packed_ids import unpack
from subword_tools.model.entries import Entries
from subword_tools.model.formats.count_tables import is_clean_table, text_entries_of
from subword_tools.model.id_table import IdTable
from subword_tools.spelling.byte_fallback import byte_pieces

FAIRSEQ = ["<s>", "<pad>", "</s>", "<unk>"]
PIECES = ["a", "b", "ż@@", "<s>", "<unk>", "", "a b", "a\nb", "a\r", "\ud800"]


@pytest.mark.parametrize(
    ("pieces", "expected"),
    [
        (["a", "ż@@"], {"a": 0, "ż@@": 2}),
        (["a", "b", "a"], {"a": 0, "b": 2}),
        (["", "a b", "a\nb", "a\r", "\ud800", "c"], {"c": 10}),
        ([" "], {}),
    ],
)
def test_the_engine_holds_the_ids_that_text_can_get(pieces, expected):
    table = IdTable("t", [(piece, 2 * row) for row, piece in enumerate(pieces)])
    assert looked_up(table) == table.ids == expected


def test_the_last_row_of_a_piece_wins_in_a_table_of_fairseq():
    table = IdTable("t", [(piece, row) for row, piece in enumerate([*FAIRSEQ, "a", "b", "a"])])
    assert looked_up(table) == table.ids
    assert table.ids["a"] == 6


def looked_up(table):
    rows = table.usable_rows
    found = table.lookup.rewrite(rows.lines.replace(b"\n", b" "))
    return dict(zip(rows.pieces, unpack(found, 2), strict=True))


@given(st.booleans(), st.lists(st.sampled_from(PIECES), min_size=1))
def test_single_answers_agree_with_the_whole_dictionary(is_fairseq, pieces):
    rows = FAIRSEQ + pieces if is_fairseq else pieces
    table = IdTable("t", [(piece, row) for row, piece in enumerate(rows)])
    assert looked_up(table) == table.ids
    for piece in PIECES:
        assert table.id_of(piece) == table.ids.get(piece)
        assert table.rows.first_number_of(piece) == (rows.index(piece) if piece in rows else None)
    assert [table.piece_of(row) for row in range(len(rows))] == rows
    assert dict(table.usable_rows) == table.ids
    assert len(table.usable_rows) == len(table.ids)
    assert bool(table.ordinary_pieces) == (len(table.ordinary_pieces) > 0)


@given(st.lists(st.sampled_from(PIECES), min_size=1), st.sets(st.sampled_from(PIECES[:-1])))
def test_the_ordinary_pieces_are_all_but_the_special_tokens(rows, asked):
    table = IdTable("t", [(piece, row) for row, piece in enumerate(rows)])
    pieces = [piece.encode() for piece in asked]
    ordinary = {piece.encode() for piece in asked & set(table.ids) - {"<s>", "<unk>"}}
    assert {piece for piece in pieces if piece in table.ordinary_pieces} == ordinary


def test_starting_to_encode_builds_no_dictionary_of_the_table():
    counts = [f"{piece} 1" for piece in ["ab", *byte_pieces("@@")]]
    segmenter = Segmenter(Codes([("a", "b</w>")]))
    encoder = Encoder(segmenter, counts, toolkit="fairseq", byte_fallback=True)
    assert encoder.encode("ab") == [4]
    assert not {"ids", "pieces"} & vars(encoder.core.table).keys()
    assert "pieces" not in vars(encoder.core.table.rows)


def test_a_long_table_is_read_whole():
    pairs = [(f"ż{number}", 7 * number) for number in range(9000)]
    entries = text_entries_of("".join(f"{piece} {number}\n" for piece, number in pairs).encode())
    assert list(entries) == pairs
    assert entries.lines == Entries.of(pairs).lines


@pytest.mark.parametrize("data", [b"a\nb 1\n", b"\na 1\n", b"a\nb 1\nc 1 2\n", b"a 1\n\n"])
def test_a_line_without_a_number_is_not_clean(data):
    assert not is_clean_table(data)
