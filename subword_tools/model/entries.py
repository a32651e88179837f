"""The rows of a vocabulary: pieces, each with its id or its count."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress, count

from subword_tools.caching import cached_attribute
from subword_tools.engine import kernels
from subword_tools.model.piece_text import as_lines, texts_of


class Entries:
    """Pairs of a piece and a number, in order. A piece may be any text, and may repeat.

    The pieces are held as lines, so that a million of them need not become Python objects. Reading
    `pieces`, or looping over the pairs, makes those objects.
    """

    def __init__(self, lines: bytes, numbers: Sequence[int]) -> None:
        self.lines = lines  # as `as_lines` writes them
        self.numbers = numbers

    @classmethod
    def of_columns(cls, pieces: list[str], numbers: Sequence[int]) -> Entries:
        """Return each piece with the number at the same index."""
        entries = cls(as_lines(pieces), numbers)
        entries.pieces = pieces
        return entries

    @classmethod
    def of(cls, pairs: Iterable[tuple[str, int]]) -> Entries:
        """Return the pairs as entries, if they are not that already."""
        if isinstance(pairs, Entries):
            return pairs
        pairs = list(pairs)
        return cls.of_columns([piece for piece, _ in pairs], [number for _, number in pairs])

    @classmethod
    def of_map(cls, numbers: Mapping[str, int]) -> Entries:
        """Return each key of a mapping with its value."""
        return cls.of_columns(list(numbers), list(numbers.values()))

    @cached_attribute
    def pieces(self) -> list[str]:
        """The piece of each row."""
        return texts_of(self.lines)

    def __len__(self) -> int:
        return len(self.numbers)

    def __iter__(self) -> Iterator[tuple[str, int]]:
        return zip(self.pieces, self.numbers, strict=True)

    def first_number_of(self, piece: str) -> int | None:
        """Return the number on the first row that has this piece, if any does."""
        line = as_lines([piece])
        if self.lines.startswith(line):
            return self.numbers[0]
        previous_end = self.lines.find(b"\n" + line)
        if previous_end == -1:
            return None
        return self.numbers[kernels.count_lines(self.lines[: previous_end + 1])]

    def first_tie(self) -> int | None:
        """Return the first row that has the same number as the next, if there is one."""
        is_tied = map(operator.eq, self.numbers, self.numbers[1:])
        return next(compress(count(), is_tied), None)

    def by_rising_number(self) -> Entries:
        """Return the entries in the order of their numbers. Those that tie keep their order."""
        rising = sorted(self.numbers)
        if rising == self.numbers:
            return self
        order = sorted(range(len(self)), key=self.numbers.__getitem__)
        return Entries.of_columns([self.pieces[row] for row in order], rising)
