"""Fits an id table into a toolkit's format, in which every id must stay as it is."""

from __future__ import annotations

from collections.abc import Iterable

from subword_tools.errors import BpeError
from subword_tools.model.formats.numbering import extended, with_special_tokens
from subword_tools.model.formats.piece_maps import repeats_among
from subword_tools.model.formats.toolkit_vocabularies import VOCABULARY_FORMATS, some_of
from subword_tools.model.id_table import IdTable

_MOST_PLACEHOLDERS = 100_000


def ids_for(toolkit: str, table: IdTable, pieces: Iterable[str], remedy: str) -> dict[str, int]:
    """Return the rows of the toolkit's file by rising id: the table's, and then the new pieces.

    The toolkit's special tokens are included. If they leave no room for the table's ids, the error
    ends with the `remedy`.
    """
    form = VOCABULARY_FORMATS[toolkit]
    new = [piece for piece in form.pieces_listed(pieces) if piece not in table.ids]
    table = extended(with_special_tokens(toolkit, table, remedy), new)
    listed = table.rows.pieces
    if unfit := repeats_among(listed) + [piece for piece in listed if not form.holds(piece)]:
        raise BpeError(
            f"{table.name}: {toolkit}'s file cannot hold the empty, spaced or repeated "
            f"{some_of(unfit)}; give each such row a name of its own, such as <unused0>"
        )
    ids = dict(table.rows)
    if not form.any_ids:
        ids.update(_placeholders(ids, table.size, table.name))
    return dict(sorted(ids.items(), key=lambda row: row[1]))


def _placeholders(ids: dict[str, int], size: int, name: str) -> dict[str, int]:
    """Return a row such as `<unused7>` for each id below the size that no piece has."""
    if size - len(ids) > _MOST_PLACEHOLDERS:
        raise BpeError(
            f"{name}: {size - len(ids)} of its ids are unused, too many to fill; "
            "if its numbers are counts, write them as lines, with the greatest first"
        )
    rows = {}
    for number in set(range(size)).difference(ids.values()):
        placeholder = f"<unused{number}>"
        while placeholder in ids:
            placeholder += "_"
        rows[placeholder] = number
    return rows
