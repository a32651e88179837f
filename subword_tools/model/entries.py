"""The rows of a vocabulary: pieces, each with its id or its count."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress, count


class Entries:
    """Pairs of a piece and a number, in order. A piece may be any text, and may repeat.

    They are held as two columns, because a million tuples are slow to make and to take apart.
    """

    def __init__(self, pieces: list[str], numbers: Sequence[int]) -> None:
        self.pieces = pieces
        self.numbers = numbers

    @classmethod
    def of(cls, pairs: Iterable[tuple[str, int]]) -> Entries:
        """Return the pairs as entries, if they are not that already."""
        if isinstance(pairs, Entries):
            return pairs
        pairs = list(pairs)
        return cls([piece for piece, _ in pairs], [number for _, number in pairs])

    @classmethod
    def of_map(cls, numbers: Mapping[str, int]) -> Entries:
        """Return each key of a mapping with its value."""
        return cls(list(numbers), list(numbers.values()))

    def __len__(self) -> int:
        return len(self.pieces)

    def __iter__(self) -> Iterator[tuple[str, int]]:
        return zip(self.pieces, self.numbers, strict=True)

    def __reversed__(self) -> Iterator[tuple[str, int]]:
        return zip(reversed(self.pieces), reversed(self.numbers), strict=True)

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
        return Entries([self.pieces[row] for row in order], rising)
