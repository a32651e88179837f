"""An id table: the pieces of a model, each with its id. `toolkits/id_table.py` reads one."""

from __future__ import annotations

import math
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Set
from itertools import islice

from subword_tools.caching import cached_attribute
from subword_tools.model.entries import Entries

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
        overwrites = self._starts_with(_FAIRSEQ_TOKENS)
        if len(ids) < len(self.rows) and not overwrites:
            ids.update(reversed(self.rows))
        return only_pieces(ids)

    def as_arrays(self) -> tuple[bytes, bytes]:
        """Return `ids` as the engine takes it: a line for each piece, and an array of their ids.

        The array holds unsigned numbers of 32 bits. If a piece comes twice, the later one wins.
        """
        return self.lines, array("I", self.ids.values()).tobytes()

    @cached_attribute
    def lines(self) -> bytes:
        """The pieces of `ids`, one a line."""
        return "\n".join([*self.ids, ""]).encode()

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
        row = bisect_right(self.rows.numbers, number) - 1
        return self.rows.pieces[row]

    def first_ids(self, tokens: Iterable[str]) -> dict[str, int]:
        """Return those of a few tokens that the table has, each with the id of its first row."""
        pieces = self.rows.pieces
        listed = set(tokens).intersection(pieces)
        return {token: self.rows.numbers[pieces.index(token)] for token in listed}

    @cached_attribute
    def special_ids(self) -> dict[str, int]:
        """The id of each special token that the table has, by role: `{"unknown": 3, "end": 2}`.

        If the table has several spellings for a role, the earliest in `_SPELLINGS` wins. A token
        that is listed twice counts at its first place.
        """
        for layout in _NEMATUS_LAYOUTS:
            if self._starts_with(list(layout.values())):
                return {role: number for number, role in enumerate(layout)}
        first = self.first_ids(token for tokens in _SPELLINGS.values() for token in tokens)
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
        return list(islice(self.rows, len(tokens))) == expected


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
    if "" not in numbers and _is_piece("".join(numbers)):  # one test is much faster
        return numbers
    return {piece: number for piece, number in numbers.items() if _is_piece(piece)}


def _is_piece(text: str) -> bool:
    """Tell whether the text is not empty, and has no space, line end or lone surrogate."""
    if not text or " " in text or "\r" in text or "\n" in text:
        return False
    return not has_surrogate(text)


def has_surrogate(text: str) -> bool:
    """Tell whether the text holds half a character, which JSON can escape but UTF-8 cannot hold."""
    try:
        text.encode()
    except UnicodeError:
        return True
    return False
