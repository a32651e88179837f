"""Reads a vocabulary as any toolkit writes it: as lines, JSON or YAML, with counts or with ids."""

from __future__ import annotations

import re
from operator import itemgetter
from typing import NamedTuple

from subword_tools.errors import warn
from subword_tools.files.blocks import Block, read_list
from subword_tools.files.inputs import Source, name_of
from subword_tools.model.count_tables import clean_table, entries_of, holds_ids, table_of
from subword_tools.model.foreign_files import refuse_numbers_first
from subword_tools.model.piece_maps import are_ids, read_map

_SAMPLE = 4096  # bytes that are searched for a row with a number

# The end of a row that has a number after its piece.
_COUNTED_ROWS = re.compile(rb"[ \t][0-9]+\n")
# Text that can be a piece: it is not empty, and has no space, line end or lone surrogate.
_PIECE = re.compile(r"[^ \r\n\ud800-\udfff]+")


class Listing(NamedTuple):
    """The entries of a vocabulary file in one form, whichever format the file had."""

    table: bytes  # a line `piece number` for each entry, in the file's order
    has_ids: bool  # else the numbers are counts
    is_map: bool  # JSON or YAML, where ids are no surprise
    overwrites: bool = False  # a piece that is listed again takes a new id, as fairseq allows

    def in_order_of_ids(self) -> list[bytes]:
        """Return the pieces, from the lowest number to the highest."""
        return [piece for piece, _ in sorted(entries_of(self.table), key=itemgetter(1))]


def read_listing(
    file: Source, separator: str, counts_needed: bool, rows_alike: bool = False
) -> Listing:
    """Read a vocabulary file of any format.

    A row may be a piece alone, unless `counts_needed`. With `rows_alike`, every row needs a number
    if one of the first rows has one.
    """
    name = name_of(file)
    data = b"".join(block.data for block in read_list(file))
    numbers = read_map(data, name, separator)
    if numbers is None:
        refuse_numbers_first(data, name)
        if rows_alike and _COUNTED_ROWS.search(data, 0, _SAMPLE):
            counts_needed = True
        table = clean_table(Block(data, name, 1), counts_needed=counts_needed)
        overwrites = b" #fairseq:overwrite" in data
        return Listing(table, holds_ids(table), is_map=False, overwrites=overwrites)
    entries = [(piece.encode(), n) for piece, n in numbers.items() if _PIECE.fullmatch(piece)]
    if left_out := len(numbers) - len(entries):
        warn(f"{name}: left out {left_out} of its entries, which are empty or hold a space")
    return Listing(table_of(entries), are_ids(numbers.values()), is_map=True)


def only_pieces(numbers: dict[str, int]) -> dict[str, int]:
    """Return the entries that can be pieces of a text: not those that are empty or hold a space."""
    if "" not in numbers and _PIECE.fullmatch("".join(numbers)):  # one match is much faster
        return numbers
    return {piece: number for piece, number in numbers.items() if _PIECE.fullmatch(piece)}
