"""An id table: the pieces of a model, each with its id. `toolkits/id_table.py` reads one."""

from __future__ import annotations

import math
import re
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Set
from operator import itemgetter

from subword_tools.caching import cached_attribute

# Text that can be a piece: it is not empty, and has no space, line end or lone surrogate.
_PIECE = r"[^ \r\n\ud800-\udfff]+"  # compiled on first use
_FAIRSEQ_TOKENS = ["<s>", "<pad>", "</s>", "<unk>"]
ID_LIMIT = 10**8  # the kernels read eight digits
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
    """The pieces of a model, each with its id."""

    def __init__(
        self, name: str, entries: list[tuple[str, int]], special_ids: dict[str, int] | None = None
    ) -> None:
        self.name = name  # for messages
        self.entries = entries  # every row, by rising id; a piece may be any text, and may repeat
        if special_ids is not None:  # a tokenizer file states them
            self.special_ids = special_ids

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
        overwrites = self._starts_with(_FAIRSEQ_TOKENS)
        if len(ids) < len(self.entries) and not overwrites:
            ids.update(reversed(self.entries))
        return only_pieces(ids)

    def as_arrays(self) -> tuple[bytes, bytes]:
        """Return `ids` as the engine takes it: a line for each piece, and an array of their ids.

        The array holds unsigned numbers of 32 bits. If a piece comes twice, the later one wins.
        """
        lines = "\n".join([*self.ids, ""]).encode()
        return lines, array("I", self.ids.values()).tobytes()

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

    def piece_of(self, number: int) -> str:
        """Return the piece of an id that is in `entries`, without building all of `pieces`."""
        row = bisect_right(self.entries, number, key=itemgetter(1)) - 1
        piece, _ = self.entries[row]
        return piece

    @cached_attribute
    def special_ids(self) -> dict[str, int]:
        """The id of each special token that the table has, by role: `{"unknown": 3, "end": 2}`.

        If the table has several spellings for a role, the earliest in `_SPELLINGS` wins. A token
        that is listed twice counts at its first place.
        """
        for layout in _NEMATUS_LAYOUTS:
            if self._starts_with(list(layout.values())):
                return {role: number for number, role in enumerate(layout)}
        spelled = {token for tokens in _SPELLINGS.values() for token in tokens}
        first = {piece: number for piece, number in reversed(self.entries) if piece in spelled}
        ids = {}
        for role, tokens in _SPELLINGS.items():
            for token in tokens:
                if token in first:
                    ids[role] = first[token]
                    break
        return ids

    @property
    def ordinary_pieces(self) -> Set[bytes]:
        """The pieces that text may become under byte fallback: all but the special tokens.

        Text that spells a special token must not get that token's id, which decoding would skip.
        """
        return _OrdinaryPieces(self.ids, self.special_ids.values())

    def _starts_with(self, tokens: list[str]) -> bool:
        """Tell whether these tokens have the ids 0, 1, 2 and so on."""
        expected = [(token, number) for number, token in enumerate(tokens)]
        return self.entries[: len(tokens)] == expected


class _OrdinaryPieces(Set[bytes]):
    """A view of a table as a set. A short run asks it a few times, so a copy would not pay."""

    def __init__(self, ids: dict[str, int], special_ids: Iterable[int]) -> None:
        self._ids = ids
        self._special_ids = frozenset(special_ids)

    def __contains__(self, piece: object) -> bool:
        number = self._ids.get(piece.decode()) if isinstance(piece, bytes) else None
        return number is not None and number not in self._special_ids

    def __iter__(self) -> Iterator[bytes]:
        return (p.encode() for p, number in self._ids.items() if number not in self._special_ids)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __bool__(self) -> bool:
        return any(True for _ in self)


def only_pieces(numbers: dict[str, int]) -> dict[str, int]:
    """Return the entries that can be pieces of a text: not those that are empty or hold a space."""
    if "" not in numbers and re.fullmatch(_PIECE, "".join(numbers)):  # one match is much faster
        return numbers
    is_piece = re.compile(_PIECE).fullmatch
    return {piece: number for piece, number in numbers.items() if is_piece(piece)}
