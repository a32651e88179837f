"""Reads a vocabulary as any toolkit writes it: as lines, JSON or YAML, with counts or with ids."""

from __future__ import annotations

import re
from collections.abc import Iterable
from operator import itemgetter
from typing import Literal, NamedTuple

from subword_tools.errors import BpeError, warn
from subword_tools.files.blocks import Block, read_list
from subword_tools.files.inputs import Source, name_of
from subword_tools.model.count_tables import (
    clean_table,
    entries_of,
    holds_ids,
    may_be_ids,
    table_of,
    text_entries_of,
)
from subword_tools.model.entries import Entries
from subword_tools.model.foreign_files import refuse_foreign_table, refuse_numbers_first
from subword_tools.model.piece_maps import are_ids, has_map_name, read_map, with_valid_del
from subword_tools.model.piece_text import has_surrogate, only_pieces

_SAMPLE = 4096  # bytes by which the numbers of a file are judged

# The end of a row that has a number after its piece.
_COUNTED_ROWS = re.compile(rb"[ \t][0-9]+\n")
# A row whose piece is empty or holds a space. fairseq reads it by cutting at the last space.
_ODD_ROW = r"(?P<piece> *|[^ ]+(?: +[^ ]+)+)[ \t](?P<number>[0-9]{1,18})(?: #fairseq:overwrite)?"
# The piece of a row that fairseq allows to repeat an earlier one.
_OVERWRITING = r"(?m)^(.*?)[ \t]+[0-9]+ #fairseq:overwrite"


class Listing(NamedTuple):
    """The entries of a vocabulary file in one form, whichever format the file had."""

    table: bytes  # a line `piece number` for each entry, in the file's order
    has_ids: bool  # else the numbers are counts
    is_map: bool  # JSON or YAML, where ids are no surprise

    def in_order_of_ids(self) -> list[bytes]:
        """Return the pieces, from the lowest number to the highest."""
        return [piece for piece, _ in sorted(entries_of(self.table), key=itemgetter(1))]

    def may_have_ids(self) -> bool:
        """Tell whether the numbers of the first rows would be strange as counts."""
        first_rows = self.table[: self.table.rfind(b"\n", 0, _SAMPLE) + 1]
        return may_be_ids([number for _, number in entries_of(first_rows)])


class Rows(NamedTuple):
    """Every row of a vocabulary file, even one that can be no piece, as it still takes an id."""

    entries: Entries  # in the file's order
    # A "map" is JSON or YAML. A "table" has a number on each line, after a space, and a
    # "tab table" after a tab. A "list" has no numbers, so each of its rows counts once.
    form: Literal["map", "table", "tab table", "list"]
    overwriting: frozenset[str] = frozenset()  # the pieces marked with #fairseq:overwrite


def read_listing(file: Source, separator: str, counts_needed: bool) -> Listing:
    """Read the pieces of a vocabulary file of any format.

    A row may be a piece alone, unless `counts_needed`.
    """
    name = name_of(file)
    data = _read_whole(file)
    entries = read_map(data, name, separator)
    if entries is None:
        refuse_numbers_first(data, name)
        table = clean_table(Block(data, name, 1), counts_needed=counts_needed)
        return Listing(table, holds_ids(table), is_map=False)
    pieces = without_odd_entries(entries, name)
    table = table_of((piece.encode(), number) for piece, number in pieces.items())
    return Listing(table, are_ids(entries.numbers), is_map=True)


def read_rows(file: Source, separator: str, counts_needed: bool) -> Rows:
    """Read every row of a vocabulary file, in which either each row has a number or none does.

    A mixture is refused, because a damaged row would shift every later id.
    """
    name = name_of(file)
    data = _read_whole(file)
    entries = read_map(data, name, separator)
    if entries is not None:
        return Rows(_without_surrogates(entries), "map")
    refuse_numbers_first(data, name)
    first_number = _COUNTED_ROWS.search(data, 0, _SAMPLE)
    if not (first_number or counts_needed):
        return Rows(_list_entries(data, name), "list")
    entries = _table_entries(data, name)
    if b" #fairseq:overwrite" in data:
        return Rows(entries, "table", frozenset(re.findall(_OVERWRITING, data.decode())))
    has_tabs = first_number and first_number[0].startswith(b"\t")
    return Rows(entries, "tab table" if has_tabs else "table")


def without_odd_entries(entries: Iterable[tuple[str, int]], name: str) -> dict[str, int]:
    """Return each piece with its first number, and warn of entries that can be no pieces."""
    numbers: dict[str, int] = {}
    for piece, number in entries:
        numbers.setdefault(piece, number)
    pieces = only_pieces(numbers)
    if left_out := len(numbers) - len(pieces):
        warn(f"{name}: left out {left_out} of its entries, which are empty or hold a space")
    return pieces


def _read_whole(file: Source) -> bytes:
    """Return all the lines of a vocabulary file, as UTF-8."""
    blocks = read_list(file, with_valid_del) if has_map_name(name_of(file)) else read_list(file)
    return b"".join(block.data for block in blocks)


def _without_surrogates(entries: Entries) -> Entries:
    """Empty each piece that holds half a character, which JSON can escape but no text can hold."""
    if not has_surrogate("".join(entries.pieces)):
        return entries
    pieces = ["" if has_surrogate(piece) else piece for piece in entries.pieces]
    return Entries.of_columns(pieces, entries.numbers)


def _list_entries(data: bytes, name: str) -> Entries:
    """Return each line of a list that has no numbers, with a count of 1."""
    refuse_foreign_table(data, name, is_clean=False)
    if not data.strip():
        return Entries.of([])
    lines = data.decode().removesuffix("\n").split("\n")
    if all(line.endswith(" ") for line in lines):  # then the spaces are no part of the pieces
        lines = [line.rstrip(" ") for line in lines]
    odd_lines = [number for number, line in enumerate(lines, 1) if not line or " " in line]
    if _are_most(odd_lines, lines):  # then it is no list of pieces, and clean_table says why
        clean_table(Block(data, name, 1), counts_needed=False)
    _warn_of_odd_rows(odd_lines, name)
    return Entries.of_columns(lines, [1] * len(lines))


def _table_entries(data: bytes, name: str) -> Entries:
    """Return each piece with the number on its line. A few pieces may be empty or hold a space."""
    try:
        return text_entries_of(clean_table(Block(data, name, 1)))
    except BpeError:
        lines = data.decode().removesuffix("\n").split("\n")
        rows = {number: re.fullmatch(_ODD_ROW, line) for number, line in enumerate(lines, 1)}
        odd_rows = {number: row for number, row in rows.items() if row}
        if not odd_rows or _are_most(list(odd_rows), lines):
            raise
    entries: list[tuple[str, int]] = []
    for number, line in enumerate(lines, 1):
        if row := odd_rows.get(number):
            entries.append((row["piece"], int(row["number"])))
        else:
            entries += text_entries_of(clean_table(Block(f"{line}\n".encode(), name, number)))
    _warn_of_odd_rows(list(odd_rows), name)
    return Entries.of(entries)


def _are_most(odd_lines: list[int], lines: list[str]) -> bool:
    """Tell whether half of the lines are odd, which means that the file has another format."""
    return 2 * len(odd_lines) >= len(lines)


def _warn_of_odd_rows(odd_lines: list[int], name: str) -> None:
    """Name the first row that is empty or holds a space. If it is a slip, it shifts later ids."""
    if odd_lines:
        warn(
            f"{name}:{odd_lines[0]}: this row is empty or holds a space, but it takes an id; "
            "remove it if the model's own file lacks it"
        )
