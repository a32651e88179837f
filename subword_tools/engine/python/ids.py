"""Looks pieces up, and reads lines of decimal ids into arrays."""

from __future__ import annotations

import operator
import struct
from collections.abc import Callable, Iterable
from itertools import chain

from subword_tools.engine.draws import NO_DROPOUT, Draws
from subword_tools.engine.python.restoring import Restorer
from subword_tools.engine.python.rewriting import Rewriter
from subword_tools.engine.python.text import join_lines, split_lines, split_words

_CODES = {2: "H", 4: "I", 8: "Q"}  # struct's letter for an unsigned number of so many bytes


class Lookup(Rewriter):
    """Replaces each word by its entry, or by `default`. Of the gaps, only LFs stay as they were.

    Each line of the `table` is a word, one space, and its entry. An empty entry drops the word.
    """

    def __init__(self, table: bytes, default: bytes) -> None:
        self.default = default
        self.entries: dict[bytes, bytes] = {}
        for line in table.split(b"\n")[:-1]:  # nothing follows the last LF
            word, _, entry = line.partition(b" ")
            self.entries[word] = entry

    def rewrite(self, text: bytes, dropout: Draws = NO_DROPOUT) -> bytes:
        """Return the entries of each line's words, with one space between them."""
        lines = []
        for line in text.split(b"\n"):
            entries = [self.entries.get(word, self.default) for word in split_words(line)]
            lines.append(b" ".join(filter(None, entries)))
        return b"\n".join(lines)


class Decoder:
    """Turns one line's ids into its text.

    Each line of the `table` is an id, one space, and its piece. An empty piece skips the id.
    `report` is called with the restorer's oddities, if there are any.
    """

    def __init__(self, table: bytes, restorer: Restorer, report: Callable[[int], None]) -> None:
        rows = (line.partition(b" ") for line in table.split(b"\n")[:-1])
        self.pieces = {int(number): piece for number, _, piece in rows}
        self.restorer = restorer
        self.report = report

    def decode(self, ids: Iterable[int]) -> str:
        """Return the text. A number that is no id raises KeyError."""
        pieces = [self.pieces[operator.index(number)] for number in ids]
        text, oddities = self.restorer.restore(b" ".join(filter(None, pieces)))
        if oddities:
            self.report(oddities)
        return text.decode()


def list_ids(text: bytes) -> list[int]:
    """Return the decimal ids of a text: `4 15` gives [4, 15]. An id has at most eight digits."""
    return list(map(int, split_words(text)))


class IdLister:
    """Runs a rewriter whose output is decimal ids, and lists them, in a single call.

    The ids are below `size`, which is a hint that only the native engine uses.
    """

    def __init__(self, to_ids: Rewriter, size: int) -> None:
        self.to_ids = to_ids

    def ids_of(self, text: bytes, draws: Draws = NO_DROPOUT) -> list[int]:
        """Return the ids of the text."""
        return list_ids(self.to_ids.rewrite(text, draws))


class IdLines:
    """Holds the ids of some lines, and gives them out as arrays of little-endian bytes.

    Each line is cut to `most` ids, and then put between `before` and `after`.
    """

    def __init__(self, text: bytes, before: list[int], after: list[int], most: int) -> None:
        self.lines = [before + list_ids(line)[:most] + after for line in split_lines(text)]

    def __len__(self) -> int:
        """Return the number of lines."""
        return len(self.lines)

    def total(self) -> int:
        """Return the number of ids on all the lines."""
        return sum(map(len, self.lines))

    def count(self, wanted: int) -> int:
        """Return how often one id occurs."""
        return sum(line.count(wanted) for line in self.lines)

    def ids(self, width: int) -> bytes:
        """Return all the ids, in `width` bytes each."""
        return _packed(list(chain.from_iterable(self.lines)), width)

    def lengths(self) -> bytes:
        """Return the number of ids on each line, in four bytes each."""
        return _packed([len(line) for line in self.lines], 4)

    def offsets(self, first: int, step: int) -> bytes:
        """Return where each line starts, in eight bytes each.

        The first line starts at `first`, and each id adds `step` to the offset.
        """
        starts = []
        offset = first
        for line in self.lines:
            starts.append(offset)
            offset += step * len(line)
        return _packed(starts, 8)

    def text(self) -> bytes:
        """Return the lines as decimal ids with spaces between them."""
        return join_lines(" ".join(map(str, line)).encode() for line in self.lines)


def _packed(numbers: list[int], width: int) -> bytes:
    """Return the numbers as an unsigned little-endian array, in `width` bytes each."""
    return struct.pack(f"<{len(numbers)}{_CODES[width]}", *numbers)
