"""Reads a vocabulary as any toolkit writes it: as lines, JSON or YAML, with counts or with ids."""

from __future__ import annotations

import operator
import re
from array import array
from collections import Counter
from collections.abc import Mapping
from itertools import compress
from typing import Literal, NamedTuple

from subword_tools.errors import BpeError
from subword_tools.files.reading.blocks import Block, read_list
from subword_tools.files.reading.inputs import Source, name_of
from subword_tools.model.counts import Counts, counts_from_lines
from subword_tools.model.entries import Entries
from subword_tools.model.formats.count_tables import clean_table, text_entries_of
from subword_tools.model.formats.foreign_files import refuse_foreign_table, refuse_numbers_first
from subword_tools.model.formats.piece_maps import (
    has_map_name,
    read_map,
    repeats_among,
    with_valid_del,
)
from subword_tools.model.id_table import ID_LIMIT, IdTable
from subword_tools.model.piece_text import are_pieces, has_surrogate, is_piece
from subword_tools.model.vocabulary import Vocabulary

_SAMPLE = 4096  # bytes in which a file's first number is sought
_ENOUGH_FOR_A_TIE = 20  # rows; so many counts in no order hardly ever all differ

# The end of a row that has a number after its piece.
_COUNTED_ROWS = re.compile(rb"[ \t][0-9]+(?: #fairseq:overwrite)?\n")
# A row whose piece is empty or holds a space. fairseq reads it by cutting at the last space.
_ODD_ROW = r"(?P<piece> *|[^ ]+(?: +[^ ]+)+)[ \t](?P<number>[0-9]{1,18})(?: #fairseq:overwrite)?"
# The piece of a row that fairseq allows to repeat an earlier one.
_OVERWRITING = r"(?m)^(.*?)[ \t]+[0-9]+ #fairseq:overwrite"

# A "map" is JSON, YAML or a Python mapping. A "table" has a number on each line, after a space, and
# a "tab table" after a tab. A "list" has no numbers, so each of its rows counts once.
Form = Literal["map", "table", "tab table", "list"]


class CountedRows(NamedTuple):
    """A vocabulary that has no ids: each row's piece and count, in the order of the file."""

    name: str
    rows: Entries
    form: Form
    overwriting: frozenset[str] = frozenset()  # the pieces marked with #fairseq:overwrite

    @classmethod
    def once_each(cls, table: IdTable) -> CountedRows:
        """Return the pieces of a table of ids, each with a count of 1."""
        return cls(table.name, Entries.of_map(dict.fromkeys(table.ids, 1)), "map")

    def counts(self, threshold: int | None = None) -> Counts:
        """Return each piece with its count. Rows below the threshold are left out.

        So are rows that can be no piece, such as an empty one.
        """
        rows = self.rows
        if threshold is not None:
            rows = Entries.of(row for row in rows if row[1] >= threshold)
        if not are_pieces(rows.lines):
            rows = Entries.of(compress(rows, map(is_piece, rows.pieces)))
        return counts_from_lines(self.name, rows.lines, array("Q", rows.numbers).tobytes())


def read_vocabulary(
    given: Mapping[str, int] | Source,
    separator: str,
    *,
    counts_needed: bool = False,
    every_row: bool = False,
) -> IdTable | CountedRows:
    """Read a vocabulary of any format, and return its ids if it has them, or else its counts.

    A `Vocabulary` or a `Counter` always has counts. A row may be a piece alone, unless
    `counts_needed`. `every_row` is for a caller that numbers the rows: a stray one would shift
    every later id, so it is refused, and not skipped.
    """
    if isinstance(given, Mapping):
        read = CountedRows("<mapping>", _mapping_entries(given), "map")
    else:
        read = rows_of_file(given, separator, counts_needed, every_row)
    if every_row and not read.rows:
        raise BpeError(f"{read.name}: it lists no pieces; give what get-vocab or a toolkit wrote")
    if read.form == "list":  # one that holds a special token is a model's, and is numbered by line
        by_line = IdTable(read.name, Entries(read.rows.lines, range(len(read.rows))))
        return by_line if by_line.special_ids else read
    is_map = read.form == "map"
    has_counts = isinstance(given, Vocabulary | Counter) or read.overwriting
    if has_counts or not are_ids(read.rows, is_map, counts_needed and not is_map):
        return read
    table = IdTable(read.name, read.rows.by_rising_number())
    if every_row:
        _check_ids(table)
    return table


def rows_of_file(
    file: Source, separator: str, counts_needed: bool = False, every_row: bool = False
) -> CountedRows:
    """Return each piece of a file with its number, which may yet prove to be an id."""
    name = name_of(file)
    data = _read_whole(file)
    entries = read_map(data, name, separator)
    if entries is not None:
        return CountedRows(name, _without_surrogates(entries), "map")
    refuse_numbers_first(data, name)
    first_number = _COUNTED_ROWS.search(data, 0, _SAMPLE)
    form: Form = "table" if counts_needed else "list"
    if first_number:
        form = "tab table" if first_number[0].startswith(b"\t") else "table"
    if not every_row:
        entries = text_entries_of(clean_table(Block(data, name, 1), counts_needed=counts_needed))
    elif form == "list":
        entries = _list_entries(data, name)
    else:
        entries = _table_entries(data, name)
    overwriting = re.findall(_OVERWRITING, data.decode()) if b" #fairseq:" in data else []
    return CountedRows(name, entries, form, frozenset(overwriting))


def are_ids(rows: Entries, is_map: bool, counts_expected: bool) -> bool:
    """Tell whether the numbers beside the pieces are ids, which all differ and lie close together.

    Counts fall, or have ties. If `counts_expected`, ids must leave no gap, and a few rising
    numbers such as 4, 5, 6 are not enough to show them.
    """
    last = rows.numbers[-_ENOUGH_FOR_A_TIE:]
    if not is_map and len(set(last)) < len(last):  # spares a long count list from being sorted
        return False
    numbers = list(rows.numbers)
    rising = sorted(numbers)
    falls = numbers == rising[::-1]
    if not numbers or (falls and not is_map):
        return False
    has_a_tie = any(map(operator.eq, rising, rising[1:]))
    has_zero = rising[0] == 0
    special_tokens = len(IdTable("", rows).special_ids)
    if is_map and (has_zero or special_tokens > 1):  # then even a tie may only be damage
        return not has_a_tie or (has_zero and special_tokens > 1)
    if has_a_tie or falls:
        return False
    are_close = rising[-1] - rising[0] < len(numbers) * (1 if counts_expected else 2)
    if are_close and (has_zero or special_tokens or len(numbers) >= _ENOUGH_FOR_A_TIE):
        return True
    return len(numbers) > 2 and numbers == rising and not counts_expected


def _check_ids(table: IdTable) -> None:
    """Refuse an id that is too large, or that two pieces share."""
    if table.size > ID_LIMIT:
        raise BpeError(f"{table.name}: the id {table.size - 1} does not fit in 31 bits")
    if (row := table.rows.first_tie()) is not None:
        piece, other = table.rows.pieces[row : row + 2]
        number = table.rows.numbers[row]
        raise BpeError(f"{table.name}: {piece!r} and {other!r} both have the id {number}")


def _mapping_entries(given: Mapping[str, int]) -> Entries:
    """Return the keys and numbers of a caller's mapping, or say what is wrong with it."""
    if not isinstance(given, Vocabulary):
        # A Vocabulary checks the types and the numbers. It would refuse a key that is no piece.
        Vocabulary({_as_word(piece): number for piece, number in given.items()})
    return Entries.of_columns(list(given), list(map(operator.index, given.values())))


def _as_word(key: str) -> str:
    """Return the key, or a harmless word in the place of text that is empty or holds a space."""
    return "_" if isinstance(key, str) and key.split() != [key] else key


def _read_whole(file: Source) -> bytes:
    """Return all the lines of a vocabulary file, as UTF-8."""
    blocks = read_list(file, with_valid_del) if has_map_name(name_of(file)) else read_list(file)
    return b"".join(block.data for block in blocks)


def _without_surrogates(entries: Entries) -> Entries:
    """Replace each piece that holds a lone surrogate by the empty string.

    JSON can write such half characters, but no UTF-8 text has them.
    """
    if not has_surrogate("".join(entries.pieces)):
        return entries
    pieces = ["" if has_surrogate(piece) else piece for piece in entries.pieces]
    return Entries.of_columns(pieces, entries.numbers)


def _list_entries(data: bytes, name: str) -> Entries:
    """Read a vocabulary that has only a piece on each line, and give each a count of 1."""
    refuse_foreign_table(data, name, is_clean=False)
    if not data.strip():
        return Entries.of([])
    lines = [line.strip(" ") for line in data.decode().rstrip(" \n").split("\n")]
    odd_lines = [number for number, line in enumerate(lines, 1) if not is_piece(line)]
    if _are_most(odd_lines, lines):  # then it is no list of pieces, and clean_table says why
        clean_table(Block(data, name, 1), counts_needed=False)
    remedy = "remove the row or, if the model has an id for it, give a JSON list of all the rows"
    if odd_lines:
        raise BpeError(f"{name}:{odd_lines[0]}: this row is empty or holds a space; {remedy}")
    if repeats := repeats_among(lines):
        raise BpeError(f"{name}: {repeats[0]!r} is listed more than once; {remedy}")
    return Entries.of_columns(lines, [1] * len(lines))


def _table_entries(data: bytes, name: str) -> Entries:
    """Read a vocabulary of `piece 12` lines. A few of its pieces may be empty or hold a space."""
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
    return Entries.of(entries)


def _are_most(odd_lines: list[int], lines: list[str]) -> bool:
    """Tell whether at least half of the lines are malformed, so the file has another format."""
    return 2 * len(odd_lines) >= len(lines)
