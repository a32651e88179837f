"""Reads the inputs of an export: it adds up their counts, and joins their ids."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from subword_tools.errors import BpeError
from subword_tools.files.reading.inputs import Input, Source, files_of
from subword_tools.model.counts import Counts, add_up
from subword_tools.model.formats.numbering import numbered_as, read_pieces, special_tokens_of
from subword_tools.model.formats.piece_maps import repeats_among
from subword_tools.model.formats.vocabulary_formats import CountedRows
from subword_tools.model.id_table import IdTable

Pieces: TypeAlias = "Mapping[str, int] | Source | Sequence[Mapping[str, int] | Source]"

_FAIRSEQ_NAME = r"(^|[/\\])dict(\.[^/\\]+)?\.txt$"  # dict.txt, or dict.en.txt


class Inputs(NamedTuple):
    """Everything that an export was given."""

    counts: Counts  # the sum of the inputs that have counts
    table: IdTable | None  # the rows of those that have ids


def read_inputs(
    given: Pieces | None, separator: str, in_order_for: str | None, drops_pieces: bool
) -> Inputs:
    """Add up the inputs that have counts, and join those that have ids.

    `in_order_for` may name a toolkit whose ids are the order of the lines. Then the order of a
    model's own dictionary is kept too. An export that `drops_pieces` asks for new ids, so it keeps
    only the order of a dictionary that fairseq is known to have written.
    """
    counted: list[Counts] = []
    table = None
    for each in _each_input(given):
        read = read_pieces(each, separator)
        if isinstance(read, CountedRows):
            counted.append(read.counts())
            is_first = table is None and len(counted) == 1
            may_be_a_models = is_first and not drops_pieces
            if not (in_order_for and _has_own_order(read, in_order_for, may_be_a_models)):
                continue
            read = numbered_as(in_order_for, read)
        table = read if table is None else _joined(table, read)
    if given is not None and not counted and table is None:
        raise BpeError("the input lists no pieces; give what get-vocab or a toolkit wrote")
    return Inputs(add_up(counted), table)


def _has_own_order(read: CountedRows, toolkit: str, may_be_a_models: bool) -> bool:
    """Tell whether a file of counts is a model's dictionary, in which sorting would move ids.

    fairseq's own is known by its marks, or its name. Any other is not sorted, as get-vocab's is.
    Several of get-vocab's, one after the other, are not sorted either, but they repeat pieces.
    """
    pieces = read.rows.pieces
    if read.form == "map":
        return False
    if toolkit == "fairseq" and (read.overwriting or "madeupword0000" in pieces):
        return True
    if not may_be_a_models or repeats_among(special_tokens_of(toolkit) + pieces):
        return False
    is_sorted = read.rows.numbers == sorted(read.rows.numbers, reverse=True)
    return not is_sorted or (toolkit == "fairseq" and bool(re.search(_FAIRSEQ_NAME, read.name)))


def _each_input(given: Pieces | None) -> Iterator[Mapping[str, int] | Input]:
    """Yield each mapping and each file. A list of strings is the lines of one file."""
    if isinstance(given, Mapping):
        yield given
    elif isinstance(given, list | tuple) and not any(isinstance(x, str | bytes) for x in given):
        for each in given:
            yield from _each_input(each)
    elif given is not None:
        yield from files_of(given)  # type: ignore[arg-type]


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
