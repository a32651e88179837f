"""What an id table answers, whichever file it came from."""

from array import array

import pytest

from subword_tools.model.id_table import IdTable

FAIRSEQ = ["<s>", "<pad>", "</s>", "<unk>"]


@pytest.mark.parametrize(
    ("pieces", "expected"),
    [
        (["a", "ż@@"], {"a": 0, "ż@@": 2}),
        (["a", "b", "a"], {"a": 0, "b": 2}),
        (["", "a b", "a\nb", "a\r", "\ud800", "c"], {"c": 10}),
        ([" "], {}),
    ],
)
def test_the_arrays_hold_the_ids_that_text_can_get(pieces, expected):
    table = IdTable("t", [(piece, 2 * row) for row, piece in enumerate(pieces)])
    assert ids_in_arrays(table) == table.ids == expected


def test_the_last_row_of_a_piece_wins_in_a_table_of_fairseq():
    table = IdTable("t", [(piece, row) for row, piece in enumerate([*FAIRSEQ, "a", "b", "a"])])
    assert ids_in_arrays(table) == table.ids
    assert table.ids["a"] == 6


def ids_in_arrays(table):
    lines, numbers = table.as_arrays()
    return dict(zip(lines.decode().split("\n")[:-1], array("I", numbers), strict=True))
