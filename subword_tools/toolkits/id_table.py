"""Reads an id table, which holds the number that a toolkit gives to each piece."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping
from itertools import pairwise
from typing import TypeAlias

from subword_tools.caching import cached_attribute
from subword_tools.errors import ArgumentError, BpeError, warn
from subword_tools.files.inputs import Source, name_of
from subword_tools.model.count_tables import entries_of
from subword_tools.model.piece_maps import are_ids
from subword_tools.model.vocabulary import Vocabulary, as_counts
from subword_tools.model.vocabulary_formats import Listing, only_pieces, read_listing
from subword_tools.toolkits.vocabulary_files import VOCABULARY_FORMATS

Ids: TypeAlias = "Mapping[str, int] | Source"  # pieces with ids, or with counts

ID_LIMIT = 10**8  # the kernels read eight digits
_OPENNMT_MULTIPLE = 8  # OpenNMT-py pads the size of its table to a multiple of this
# How toolkits spell the token of each role.
_SPELLINGS = {
    "unknown": ["<unk>", "[UNK]"],
    "padding": ["<pad>", "<blank>", "[PAD]"],
    "start": ["<s>", "<|startoftext|>"],
    "end": ["</s>", "<|endoftext|>"],
}


class IdTable:
    """The pieces of a model, each with its id."""

    def __init__(self, name: str, entries: list[tuple[str, int]]) -> None:
        self.name = name  # for messages
        self.entries = entries  # every row, by rising id; a piece may be any text, and may repeat

    @property
    def size(self) -> int:
        """The highest id plus one."""
        _, highest_id = self.entries[-1]
        return highest_id + 1

    @cached_attribute
    def ids(self) -> dict[str, int]:
        """The id that encoding gives to each piece that text can become.

        A repeated piece has its first id. Only in a table that starts as fairseq's does it have
        its last, because there a repeat is meant to overwrite.
        """
        ids = dict(self.entries)
        if len(ids) < len(self.entries) and not self._starts_as("fairseq"):
            ids.update(reversed(self.entries))
        return only_pieces(ids)

    @cached_attribute
    def pieces(self) -> dict[int, str]:
        """The piece of each id that a model may give.

        OpenNMT-py, which is known by its `<blank>`, pads its table. Those ids spell nothing.
        """
        pieces = {number: piece for piece, number in self.entries}
        if "<blank>" in pieces.values():
            padded_size = math.ceil(self.size / _OPENNMT_MULTIPLE) * _OPENNMT_MULTIPLE
            pieces.update(dict.fromkeys(range(self.size, padded_size), ""))
        return pieces

    @cached_attribute
    def special_ids(self) -> dict[str, int]:
        """The id of each special token that the table has, by role: `{"unknown": 3, "end": 2}`.

        If the table has several spellings for a role, the earliest in `_SPELLINGS` wins. A token
        that is listed twice counts at its first place.
        """
        spelled = {token for tokens in _SPELLINGS.values() for token in tokens}
        first = {piece: number for piece, number in reversed(self.entries) if piece in spelled}
        ids = {}
        for role, tokens in _SPELLINGS.items():
            for token in tokens:
                if token in first:
                    ids[role] = first[token]
                    break
        return ids

    def _starts_as(self, toolkit: str) -> bool:
        """Tell whether the first rows are the toolkit's special tokens, in its order."""
        specials = VOCABULARY_FORMATS[toolkit].specials.split()
        return [piece for piece, _ in self.entries[: len(specials)]] == specials


def read_id_table(given: Ids, toolkit: str | None, separator: str) -> IdTable:
    """Return the id table that a file or a mapping stands for.

    If it holds ids, they are kept. A count list has no ids, so the toolkit must be named, and the
    pieces are then numbered as that toolkit would number them.
    """
    if toolkit is not None and toolkit not in VOCABULARY_FORMATS:
        names = ", ".join(VOCABULARY_FORMATS)
        raise ArgumentError(f"the toolkit must be one of {names}, not {toolkit!r}")
    if isinstance(given, Mapping):
        name = "<ids>"
        listing = Listing(as_counts(given).kernel.table(), has_ids=False, is_map=True)
    else:
        name = name_of(given)
        listing = _read_rows(given, toolkit, separator)
    table = IdTable(name, [(piece.decode(), number) for piece, number in entries_of(listing.table)])
    if not table.entries:
        raise BpeError(f"{name}: it lists no pieces; give the model's vocabulary")
    if _has_ids(given, table, listing, toolkit):
        return _checked(table, toolkit)
    if toolkit is None:
        raise ArgumentError(
            f"{name} has no ids; name the `toolkit`, whose special tokens take the first ones"
        )
    pieces = _in_order_of(toolkit, table.entries, listing)
    return IdTable(name, [(piece, number) for number, piece in enumerate(pieces)])


def warn_unless_numbered_as(toolkit: str, table: IdTable) -> None:
    """Warn if the table does not give the first ids to the toolkit's special tokens, in order."""
    ids = dict(reversed(table.entries))  # a piece that is listed twice keeps its first id
    specials = VOCABULARY_FORMATS[toolkit].specials.split()
    if any(ids.get(token) != number for number, token in enumerate(specials)):
        warn(f"{table.name}: its ids are kept, but {toolkit} needs {' '.join(specials)} from id 0")


def _read_rows(file: Source, toolkit: str | None, separator: str) -> Listing:
    """Read a vocabulary file, in which either every row has a number or none does.

    A mixture is refused, because a damaged row would shift every later id.
    """
    return read_listing(file, separator, counts_needed=toolkit == "fairseq", rows_alike=True)


def _has_ids(given: Ids, table: IdTable, listing: Listing, toolkit: str | None) -> bool:
    """Tell whether the numbers beside the pieces are ids, rather than counts."""
    numbers = [number for _, number in table.entries]
    specials = table.special_ids
    if isinstance(given, Vocabulary | Counter):
        return False
    if not listing.is_map:  # counts can happen to run 0, 1, 2, but they list no unknown token
        return listing.has_ids and (toolkit is None or "unknown" in specials)
    if len(specials) > 1:  # a model's map lists its special tokens; counted text hardly has them
        return True
    if isinstance(given, Mapping) and toolkit is not None:  # 3, 2, 1 may well be counts
        return are_ids(numbers) and 0 in numbers
    return are_ids(numbers)


def _checked(table: IdTable, toolkit: str | None) -> IdTable:
    """Return the table in order of its ids. An id that is too large or used twice is an error."""
    entries = sorted(table.entries, key=lambda entry: entry[1])
    _, largest_id = entries[-1]
    if largest_id >= ID_LIMIT:
        raise BpeError(f"{table.name}: the id {largest_id} has more than eight digits")
    for (piece, number), (other, next_number) in pairwise(entries):
        if number == next_number:
            raise BpeError(f"{table.name}: {piece!r} and {other!r} both have the id {number}")
    if toolkit is not None:
        warn_unless_numbered_as(toolkit, table)
    return IdTable(table.name, entries)


def _in_order_of(toolkit: str, counts: list[tuple[str, int]], listing: Listing) -> list[str]:
    """Return the toolkit's special tokens and then the counted pieces, in order of their ids.

    A count list that the toolkit itself reads keeps its order. Any other is sorted by falling
    count, as its export for that toolkit would be.
    """
    form = VOCABULARY_FORMATS[toolkit]
    pieces = [piece for piece, _ in counts]
    if toolkit == "fairseq" and listing.overwrites:
        return form.specials.split() + pieces
    if listing.is_map or form.lists_ids:
        summed = dict.fromkeys(pieces, 0)
        for piece, times in counts:
            summed[piece] += times
        pieces = list(Vocabulary(summed))
    return form.specials.split() + form.pieces_listed(dict.fromkeys(pieces))
