"""An id table: the pieces of a model, each with its id. `model/formats/numbering.py` reads one."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Set
from itertools import compress
from typing import Any

from subword_tools.caching import cached_attribute
from subword_tools.engine import kernels
from subword_tools.model.entries import Entries
from subword_tools.model.id_index import IdIndex
from subword_tools.model.piece_text import are_pieces, as_lines, only_pieces

_FAIRSEQ_TOKENS = ["<s>", "<pad>", "</s>", "<unk>"]
ID_LIMIT = 2**31  # every id is less, so that it fits any array of 32-bit numbers
_OPENNMT_MULTIPLE = 8  # OpenNMT-py pads the size of its table to a multiple of this
# How toolkits spell the token of each role.
_SPELLINGS = {
    "unknown": ["<unk>", "[UNK]"],
    "padding": ["<pad>", "<blank>", "[PAD]"],
    "start": ["<s>", "<|startoftext|>"],
    "end": ["</s>", "<|endoftext|>"],
}
ROLES = tuple(_SPELLINGS)
# Nematus' tokens can be ordinary words, so they are special only as the first ids, in this order.
_NEMATUS_LAYOUTS = [
    {"end": "eos", "unknown": "UNK"},
    {"end": "<EOS>", "start": "<GO>", "unknown": "<UNK>"},
]


class IdTable:
    """The pieces of a model, each with its id.

    The dictionaries `ids` and `pieces` take half a second for a million rows, so starting to encode
    builds neither. It asks `id_of` and `piece_of`.
    """

    def __init__(
        self,
        name: str,
        entries: Iterable[tuple[str, int]],
        special_ids: dict[str, int] | None = None,
    ) -> None:
        self.name = name  # for messages
        self.rows = Entries.of(entries)  # all of them, by rising id
        if special_ids is not None:  # a tokenizer file states them
            self.special_ids = special_ids

    @property
    def entries(self) -> list[tuple[str, int]]:
        """The rows as a list of pairs, which is how a pickle holds them."""
        return list(self.rows)

    @property
    def size(self) -> int:
        """The highest id plus one."""
        return self.rows.numbers[-1] + 1

    @cached_attribute
    def ids(self) -> dict[str, int]:
        """The id that encoding gives to each piece that text can become.

        A repeated piece has its first id. Only in a table that starts as fairseq's does it have
        its last, because there a repeat is meant to overwrite.
        """
        ids = dict(self.rows)
        overwrites = self.starts_with(_FAIRSEQ_TOKENS)
        if len(ids) < len(self.rows) and not overwrites:
            ids.update(reversed(self.rows))
        return only_pieces(ids)

    def id_of(self, piece: str) -> int | None:
        """Return what `ids` has for the piece, if anything."""
        return self._index.id_of(piece)

    def ids_of(self, pieces: list[bytes]) -> list[int | None]:
        """Do as `id_of` does for each of many pieces, which are in UTF-8."""
        return self._index.ids_of(pieces)

    def as_arrays(self) -> tuple[bytes, bytes]:
        """Return `ids` as the engine takes it: a line for each piece, and an array of their ids.

        The array holds unsigned numbers of 32 bits. If a piece comes twice, the later one wins.
        """
        return self._index.lines, self._index.packed_ids

    def looks_up_every_row(self) -> bool:
        """Tell whether each row is in `ids`: none is empty, holds a space, or repeats another."""
        return self._index.size == len(self.rows)

    @cached_attribute
    def pieces(self) -> dict[int, str]:
        """The piece of each id that a model may give.

        OpenNMT-py, which is known by its `<blank>`, pads its table. Those ids spell nothing.
        """
        pieces = dict(zip(self.rows.numbers, self.rows.pieces, strict=True))
        if "<blank>" in self.rows.pieces:
            padded_size = math.ceil(self.size / _OPENNMT_MULTIPLE) * _OPENNMT_MULTIPLE
            pieces.update(dict.fromkeys(range(self.size, padded_size), ""))
        return pieces

    def piece_of(self, number: int) -> str:
        """Return the piece of an id that is in `rows`, without building all of `pieces`."""
        return self.rows.piece_at(self.rows.numbers.index(number))

    @cached_attribute
    def special_ids(self) -> dict[str, int]:
        """The id of each special token that the table has, by role: `{"unknown": 3, "end": 2}`.

        If the table has several spellings for a role, the earliest in `_SPELLINGS` wins. A token
        that is listed twice counts at its first place.
        """
        for layout in _NEMATUS_LAYOUTS:
            if self.starts_with(list(layout.values())):
                return {role: number for number, role in enumerate(layout)}
        ids = {}
        for role, tokens in _SPELLINGS.items():
            for token in tokens:
                if (number := self.rows.first_number_of(token)) is not None:
                    ids[role] = number
                    break
        return ids

    @property
    def ordinary_pieces(self) -> Set[bytes]:
        """The pieces that text may become under byte fallback: all but the special tokens.

        Text that spells a special token must not get that token's id, which decoding would skip.
        """
        return _OrdinaryPieces(self)

    @cached_attribute
    def _index(self) -> IdIndex:
        """The index of `ids`. Most tables list just those, so it can be made from their rows."""
        if are_pieces(self.rows.lines):
            index = IdIndex(self.rows)
            if not index.has_repeats():
                return index
        return IdIndex(Entries.of_map(self.ids))

    def starts_with(self, tokens: list[str]) -> bool:
        """Tell whether these tokens have the ids 0, 1, 2 and so on."""
        has_first_ids = list(self.rows.numbers[: len(tokens)]) == list(range(len(tokens)))
        return has_first_ids and self.rows.lines.startswith(as_lines(tokens))


class _OrdinaryPieces(Set[bytes]):
    """A view of a table as a set. A short run asks it a few times, so a copy would not pay."""

    def __init__(self, table: IdTable) -> None:
        self._table = table
        self._special_ids = frozenset(table.special_ids.values())

    def __contains__(self, piece: object) -> bool:
        return isinstance(piece, bytes) and self._is_ordinary(self._table.id_of(piece.decode()))

    def __and__(self, others: Set[Any]) -> Set[bytes]:
        """Return those of the others that are in this set. It is much quicker than `in` on each."""
        pieces = [piece for piece in others if isinstance(piece, bytes)]
        ids = self._table.ids_of(pieces)
        return set(compress(pieces, map(self._is_ordinary, ids)))

    def __iter__(self) -> Iterator[bytes]:
        ids = self._table.ids
        return (piece.encode() for piece, number in ids.items() if self._is_ordinary(number))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __bool__(self) -> bool:
        lines, _ = self._table.as_arrays()
        has_more_than_specials = kernels.count_lines(lines) > len(self._special_ids)
        return has_more_than_specials or len(self) > 0

    def _is_ordinary(self, number: int | None) -> bool:
        return number is not None and number not in self._special_ids
