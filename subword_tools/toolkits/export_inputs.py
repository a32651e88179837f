"""Reads the vocabularies that `export` is given: it adds up their counts, and joins their ids."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from subword_tools.errors import BpeError
from subword_tools.files.reading.inputs import Input, Source, files_of
from subword_tools.model.counts import Counts, add_up
from subword_tools.model.formats.numbering import numbered_as, special_tokens_of
from subword_tools.model.formats.piece_maps import repeats_among
from subword_tools.model.formats.toolkit_vocabularies import VOCABULARY_FORMATS
from subword_tools.model.formats.vocabulary_formats import CountedRows, read_vocabulary
from subword_tools.model.id_table import IdTable
from subword_tools.model.mix_ups import refuse_unless_segmented
from subword_tools.model.model import Model

Pieces: TypeAlias = Mapping[str, int] | Source | Sequence[Mapping[str, int] | Source]

_FAIRSEQ_NAME = r"(^|[/\\])dict(\.[^/\\]+)?\.txt$"  # dict.txt, or dict.en.txt


class Inputs(NamedTuple):
    """The vocabularies that an export was given, combined into one of counts and one of ids."""

    counts: Counts  # the sum of the inputs that have counts
    table: IdTable | None  # the rows of those that have ids


def read_inputs(
    given: Pieces | None, toolkit: str, model: Model, has_codes: bool, drops_pieces: bool
) -> Inputs:
    """Add up the vocabularies that have counts, and join those that have ids.

    Some toolkits number the lines of their file, so a trained model's file keeps its order too.
    An export that `drops_pieces` asks for new ids, so it keeps only the order of a file that
    fairseq is known to have written. Inputs that hold words in place of pieces are refused.
    """
    numbers_lines = toolkit in VOCABULARY_FORMATS and not VOCABULARY_FORMATS[toolkit].lists_ids
    counted: list[Counts] = []
    table = None
    for each in _each_input(given):
        read = read_vocabulary(each, model.spelling.separator, every_row=True)
        if isinstance(read, CountedRows):
            may_be_a_models = table is None and not counted and not drops_pieces
            counted.append(read.counts())
            if not (numbers_lines and _has_own_order(read, toolkit, may_be_a_models)):
                continue
            read = numbered_as(toolkit, read)
        table = read if table is None else _joined(table, read)
    if given is not None and not counted and table is None:
        raise BpeError("the input lists no pieces; give what get-vocab or a toolkit wrote")

    counts = add_up(counted)
    pieces = counts
    if table is not None:
        with_ids = CountedRows.once_each(table).counts()
        pieces = add_up([with_ids, counts]) if counts else with_ids
    if not pieces and not has_codes:
        raise BpeError(f"{pieces.name}: no pieces to export; give what get-vocab wrote")
    merges = model.merges if has_codes else None
    refuse_unless_segmented(pieces, model.spelling.separator_bytes, merges)
    return Inputs(counts, table)


def _has_own_order(read: CountedRows, toolkit: str, may_be_a_models: bool) -> bool:
    """Tell whether a file of counts belongs to a trained model, whose ids sorting would change.

    fairseq's is known by its name, or by rows that only fairseq writes. Any other is known by not
    being sorted by count. Several sorted files in a row are not sorted either, but repeat pieces.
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
