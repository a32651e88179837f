"""A table of ids: the number that a toolkit gives to each piece."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from subword_tools.errors import ArgumentError, BpeError
from subword_tools.files.inputs import Source, name_of
from subword_tools.model.count_tables import entries_of
from subword_tools.model.piece_maps import are_ids
from subword_tools.model.vocabulary import Vocabulary, as_vocabulary, origin_of
from subword_tools.model.vocabulary_formats import Listing, read_listing
from subword_tools.toolkits.vocabulary_files import VOCABULARY_FORMATS

Ids: TypeAlias = "Mapping[str, int] | Source"  # pieces with ids, or with counts

ID_LIMIT = 10**8  # the kernels read eight digits
# How toolkits spell the token of each role.
_SPELLINGS = {
    "unknown": ["<unk>", "[UNK]"],
    "padding": ["<pad>", "<blank>", "[PAD]"],
    "start": ["<s>", "<|startoftext|>"],
    "end": ["</s>", "<|endoftext|>"],
}


class IdTable(NamedTuple):
    name: str  # for messages
    entries: list[tuple[str, int]]  # of a piece that is listed twice, the last is looked up

    def special_ids(self) -> dict[str, int]:
        """By role, for the roles that the table has a token for."""
        first = dict(reversed(self.entries))
        return {
            role: first[token]
            for role, tokens in _SPELLINGS.items()
            for token in reversed(tokens)
            if token in first
        }


def read_id_table(given: Ids, toolkit: str | None, separator: str) -> IdTable:
    """Ids are kept. Counts are numbered as the toolkit would number them."""
    if toolkit is not None and toolkit not in VOCABULARY_FORMATS:
        names = ", ".join(VOCABULARY_FORMATS)
        raise ArgumentError(f"the toolkit must be one of {names}, not {toolkit!r}")
    if isinstance(given, Mapping):
        pieces = as_vocabulary(given)
        has_ids = given is not pieces and are_ids([*given.values()])
        name, listing = origin_of(pieces), Listing(bytes(pieces), has_ids, is_map=True)
    else:
        name, listing = name_of(given), read_listing(given, separator, counts_needed=False)
    entries = [(piece.decode(), number) for piece, number in entries_of(listing.table)]
    if not entries:
        raise BpeError(f"{name}: it lists no pieces; give the model's vocabulary")

    # Counts can happen to run 0, 1, 2, but only a model's own table has an unknown token too.
    has_unknown = "unknown" in IdTable(name, entries).special_ids()
    is_file_of_ids = listing.is_map and not isinstance(given, Mapping)
    if listing.has_ids and (toolkit is None or has_unknown or is_file_of_ids):
        if (highest := max(number for _, number in entries)) >= ID_LIMIT:
            raise BpeError(f"{name}: the id {highest} is too large; ids have at most eight digits")
        return IdTable(name, sorted(entries, key=lambda entry: entry[1]))
    if toolkit is None:
        raise ArgumentError(
            f"{name} has no ids; name the `toolkit`, whose special tokens take the first ones"
        )
    pieces_in_order = _in_order_of(toolkit, entries, listing)
    return IdTable(name, [(piece, number) for number, piece in enumerate(pieces_in_order)])


def _in_order_of(toolkit: str, counts: list[tuple[str, int]], listing: Listing) -> list[str]:
    """A file that the toolkit reads keeps its order. Any other gets the order of its export."""
    form = VOCABULARY_FORMATS[toolkit]
    pieces = [piece for piece, _ in counts]
    if toolkit == "fairseq" and listing.overwrites:
        return form.specials.split() + pieces
    if listing.is_map or form.lists_ids:
        summed = dict.fromkeys(pieces, 0)
        for piece, count in counts:
            summed[piece] += count
        pieces = list(Vocabulary(summed))
    return form.specials.split() + form.pieces_listed(dict.fromkeys(pieces))
