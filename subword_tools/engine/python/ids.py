"""Ids: looking pieces up, and reading lines of decimal numbers into arrays."""

from __future__ import annotations

import struct
from itertools import accumulate, chain

from subword_tools.engine.python.dropout import NO_DROPOUT, Dropout
from subword_tools.engine.python.rewriting import Rewriter
from subword_tools.engine.python.text import split_words

_CODES = {2: "H", 4: "I", 8: "Q"}  # struct's letter for an unsigned number of so many bytes


class Lookup(Rewriter):
    """Replaces each word by its entry, or by `default`. Of the gaps, only LFs stay as they were.

    Each line of the `table` is a word, one space, and its entry. An empty entry drops the word.
    """

    def __init__(self, table: bytes, default: bytes) -> None:
        lines = (line.partition(b" ") for line in table.split(b"\n")[:-1])
        self.entries, self.default = {word: entry for word, _, entry in lines}, default

    def rewrite(self, text: bytes, dropout: Dropout = NO_DROPOUT) -> bytes:
        return b"\n".join(
            b" ".join(filter(None, (self.entries.get(w, self.default) for w in split_words(line))))
            for line in text.split(b"\n")
        )


def list_ids(text: bytes) -> list[int]:
    """`4 15` -> [4, 15]. An id has at most eight digits."""
    return [*map(int, split_words(text))]


class IdLines:
    """The ids of some lines. Each line is cut to `most`, and put between `before` and `after`.

    Arrays are little-endian bytes.
    """

    def __init__(self, text: bytes, before: list[int], after: list[int], most: int) -> None:
        lines = text.removesuffix(b"\n").split(b"\n") if text else []
        self.lines = [before + list_ids(line)[:most] + after for line in lines]

    def __len__(self) -> int:
        return len(self.lines)

    def total(self) -> int:
        return sum(map(len, self.lines))

    def count(self, wanted: int) -> int:
        return sum(line.count(wanted) for line in self.lines)

    def ids(self, width: int) -> bytes:
        """All the ids, of `width` bytes each."""
        return _packed([*chain.from_iterable(self.lines)], width)

    def lengths(self) -> bytes:
        """Of each line, in four bytes."""
        return _packed([*map(len, self.lines)], 4)

    def offsets(self, first: int, step: int) -> bytes:
        """Where each line starts, in eight bytes, if an id takes `step` places."""
        starts = accumulate((step * len(line) for line in self.lines), initial=first)
        return _packed([*starts][:-1], 8)

    def text(self) -> bytes:
        return "".join(" ".join(map(str, line)) + "\n" for line in self.lines).encode()


def _packed(numbers: list[int], width: int) -> bytes:
    return struct.pack(f"<{len(numbers)}{_CODES[width]}", *numbers)
