"""Reads the inputs of an export, and tells those that have ids from those that have counts."""

from __future__ import annotations

import io
import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from subword_tools.errors import BpeError, collecting_warnings, warn
from subword_tools.files.blocks import read_blocks
from subword_tools.files.inputs import Input, Source, files_of, name_of, path_of
from subword_tools.model.count_tables import may_be_ids, refusing_overflow
from subword_tools.model.counts import Counts, add_up
from subword_tools.model.entries import Entries
from subword_tools.model.id_table import IdTable
from subword_tools.model.vocabulary import Vocabulary, as_counts
from subword_tools.model.vocabulary_formats import read_listing, read_rows
from subword_tools.toolkits.id_table import read_id_table

Pieces: TypeAlias = "Mapping[str, int] | Source | Sequence[Mapping[str, int] | Source]"


class Inputs(NamedTuple):
    """Everything that an export was given."""

    counts: Counts  # the sum of the inputs that have counts
    table: IdTable | None  # the rows of those that have ids


def read_inputs(given: Pieces | None, separator: str) -> Inputs:
    """Add up the inputs that have counts, and join those that have ids."""
    counted = []
    table = None
    for each in _each_input(given):
        if isinstance(each, Mapping):
            content = _read_mapping(each, separator)
        else:
            content = _read_file(each, separator)
        if isinstance(content, Counts):
            counted.append(content)
        else:
            table = content if table is None else _joined(table, content)
    if table is not None or any(counted):  # if all are empty, the caller says so
        for empty in (counts for counts in counted if not counts):
            warn(f"{empty.name}: it lists no pieces, so it adds nothing to the export")
    return Inputs(add_up(counted), table)


def _each_input(given: Pieces | None) -> Iterator[Mapping[str, int] | Input]:
    """Yield each mapping and each file. A list of strings is the lines of one file."""
    if isinstance(given, Mapping):
        yield given
    elif isinstance(given, list | tuple) and not any(isinstance(x, str | bytes) for x in given):
        for each in given:
            yield from _each_input(each)
    elif given is not None:
        yield from files_of(given)  # type: ignore[arg-type]


def _read_mapping(numbers: Mapping[str, int], separator: str) -> IdTable | Counts:
    """Return a mapping as an id table if it looks like a model's, and otherwise as counts."""
    is_counted = isinstance(numbers, Vocabulary | Counter)
    if is_counted or not all(isinstance(piece, str) for piece in numbers):
        return as_counts(numbers)  # which refuses a key that is no string
    if _is_a_models_map(Entries.of_map(numbers)):
        return read_id_table(numbers, None, separator)
    return as_counts(numbers)


def _read_file(file: Input, separator: str) -> IdTable | Counts:
    """Return a file as an id table if it has ids, and otherwise as counts."""
    opened = _opener(file)
    name = name_of(file)
    if table := _table_in(opened, separator):
        return table
    listing = read_listing(opened(), separator, counts_needed=False)
    if listing.has_ids:
        return read_id_table(opened(), None, separator)
    if listing.may_have_ids():
        warn(f"{name}: its numbers look like ids, but with no <unk> they are read as counts")
    counts = Counts(name)
    with refusing_overflow(name):
        counts.kernel.add_table(listing.table)
    return counts


def _table_in(opened: Callable[[], Source], separator: str) -> IdTable | None:
    """Return the file's id table if its special tokens show that it is a model's."""
    try:
        with collecting_warnings():  # the reading that is used gives them again
            rows = read_rows(opened(), separator, counts_needed=False)
    except BpeError:
        return None  # it may still be a count list, in which a row may lack its number
    roles = IdTable("", rows.entries).special_ids
    if rows.form == "list":
        if "end" in roles and "unknown" in roles:
            return read_id_table(opened(), "marian", separator)  # which numbers it by line
        if roles:
            warn(
                f"{name_of(opened())}: it lists special tokens, but not both </s> and <unk>, so "
                "its lines are not taken for ids; to keep them, write each piece's id after it"
            )
        return None
    has_ids = "unknown" in roles and may_be_ids(rows.entries.numbers)
    if has_ids or (rows.form == "map" and _is_a_models_map(rows.entries)):
        return read_id_table(opened(), None, separator)
    return None


def _opener(file: Input) -> Callable[[], Source]:
    """Return a function that gives the file from its start. A pipe is kept in memory for that."""
    path = path_of(file)
    if path is not None and os.path.isfile(path) and not path.startswith("/dev/"):
        return lambda: file
    data = b"".join(block.data for block in read_blocks(file, remedy="save the file as UTF-8"))

    def copy() -> Source:
        stream = io.BytesIO(data)
        stream.name = name_of(file)
        return stream

    return copy


def _is_a_models_map(rows: Entries) -> bool:
    """Tell whether the numbers are distinct, and special tokens show them to be ids.

    Counted text may hold one such token, so one alone counts only if the numbers start at 0.
    """
    numbers = set(rows.numbers)
    specials = len(IdTable("", rows).special_ids)
    return len(numbers) == len(rows) and (specials > 1 or (specials == 1 and 0 in numbers))


def _joined(first: IdTable, second: IdTable) -> IdTable:
    """Return the rows of both tables. It is an error if they disagree on a piece or on an id."""
    pieces = {number: piece for piece, number in first.rows}
    remedy = "give only one file that has ids, or export each by itself"
    for piece, number in second.ids.items():
        if first.ids.get(piece, number) != number:
            raise BpeError(
                f"{second.name}: {piece!r} has the id {number}, but {first.ids[piece]} in "
                f"{first.name}, so its id is ambiguous; {remedy}"
            )
    for piece, number in second.rows:
        if pieces.setdefault(number, piece) != piece:
            raise BpeError(
                f"{second.name}: the id {number} is {piece!r}, but {pieces[number]!r} in "
                f"{first.name}, so that id is ambiguous; {remedy}"
            )
    return IdTable(first.name, [(pieces[number], number) for number in sorted(pieces)])
