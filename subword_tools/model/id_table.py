"""An id table: the pieces of a model, each with its id. `model/formats/numbering.py` reads one."""

from __future__ import annotations

import math
from array import array
from collections.abc import Iterable, Iterator, Set

from subword_tools.caching import cached_attribute
from subword_tools.engine import kernels
from subword_tools.engine.packed_ids import TYPE_CODES, unlisted_id, width_for
from subword_tools.model.entries import Entries
from subword_tools.model.piece_text import are_pieces, as_lines, is_piece, texts_of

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

    A table may also have rows that text never becomes, such as one that holds a space. The
    dictionaries `ids` and `pieces` take half a second for a million rows, so starting to encode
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
            ids.update(reversed(self.entries))
        if are_pieces(self.rows.lines):  # one test is much faster
            return ids
        return {piece: number for piece, number in ids.items() if is_piece(piece)}

    def id_of(self, piece: str) -> int | None:
        """Return the id that encoding gives to a piece, or None if it is not in the table."""
        if not is_piece(piece):
            return None
        number = int.from_bytes(self.lookup.rewrite(piece.encode()), "little")
        return self._ids_of_unknown.get(piece) if number == self._id_for_missing else number

    @cached_attribute
    def lookup(self) -> kernels.IdLookup:
        """The engine's stage that replaces each piece of a text by its id."""
        return self._lookup_of_all_rows or self._lookup_of(self.usable_rows)

    @cached_attribute
    def usable_rows(self) -> Entries:
        """The rows that text can become: none is empty, holds a space, or repeats another."""
        return self.rows if self._lookup_of_all_rows else Entries.of_map(self.ids)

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
        row = self.rows.numbers.index(number)
        line = self.rows.lines.split(b"\n", row + 1)[row]
        return texts_of(line + b"\n")[0]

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
    def special_tokens(self) -> dict[str, str]:
        """The text of each special token, by role: `{"unknown": "<unk>", "end": "</s>"}`."""
        return {role: self.piece_of(number) for role, number in self.special_ids.items()}

    @property
    def ordinary_pieces(self) -> Set[bytes]:
        """The pieces that have an id, other than special tokens such as `<s>`.

        Text that spells a special token must not get that token's id, which decoding would skip.
        """
        return _OrdinaryPieces(self)

    def starts_with(self, tokens: list[str]) -> bool:
        """Tell whether these tokens have the ids 0, 1, 2 and so on."""
        has_first_ids = list(self.rows.numbers[: len(tokens)]) == list(range(len(tokens)))
        return has_first_ids and self.rows.lines.startswith(as_lines(tokens))

    @cached_attribute
    def _lookup_of_all_rows(self) -> kernels.IdLookup | None:
        """The engine's table of all the rows, or None if some row would not get its own id."""
        if not are_pieces(self.rows.lines):
            return None
        lookup = self._lookup_of(self.rows)
        found = lookup.rewrite(self.rows.lines.replace(b"\n", b" "))
        own_ids = array(TYPE_CODES[width_for(self.size)], self.rows.numbers)
        return lookup if found == own_ids.tobytes() else None

    def _lookup_of(self, rows: Entries) -> kernels.IdLookup:
        ids = array("I", rows.numbers).tobytes()
        return kernels.IdLookup(rows.lines, ids, self._id_for_missing, width_for(self.size))

    @cached_attribute
    def _id_for_missing(self) -> int:
        """What `lookup` gives a piece that has no id: the unknown token's id, if there is one."""
        return self.special_ids.get("unknown", unlisted_id(width_for(self.size)))

    @cached_attribute
    def _ids_of_unknown(self) -> dict[str, int]:
        """The unknown token with its id, since `lookup` does not tell it from a missing piece."""
        number = self.special_ids.get("unknown")
        return {} if number is None else {self.piece_of(number): number}


class _OrdinaryPieces(Set[bytes]):
    """The pieces of a table other than its special tokens, as a set that copies none of them."""

    def __init__(self, table: IdTable) -> None:
        self._table = table
        self._not_ordinary = {None, *table.special_ids.values()}  # None is the id of no piece

    def __contains__(self, piece: object) -> bool:
        number = self._table.id_of(piece.decode()) if isinstance(piece, bytes) else None
        return number not in self._not_ordinary

    def __iter__(self) -> Iterator[bytes]:
        rows = self._table.usable_rows
        return (piece.encode() for piece, number in rows if number not in self._not_ordinary)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __bool__(self) -> bool:
        return len(self._table.usable_rows) > len(self._table.special_ids) or len(self) > 0
