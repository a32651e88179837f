"""How often each word occurs, and in which order the words first appeared."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Iterable
from itertools import islice

from subword_tools.engine.marks import MAX_COUNT
from subword_tools.engine.python.text import split_words


class WordCounts:
    """A sum above MAX_COUNT raises OverflowError."""

    def __init__(self) -> None:
        self.counts: Counter[bytes] = Counter()

    def __len__(self) -> int:
        return len(self.counts)

    def add_text(self, text: bytes) -> None:
        self.counts.update(split_words(text))

    def add_table(self, text: bytes) -> None:
        """Each line is a word, one space, and a count."""
        fields = list(split_words(text))
        self._add(zip(fields[::2], map(int, fields[1::2]), strict=True))

    def add_lines(self, text: bytes, counts: bytes) -> None:
        """Each word on line i counts as much as the i-th 64-bit number in `counts`."""
        lines = zip(text.split(b"\n"), array("Q", counts), strict=False)
        self._add((word, count) for line, count in lines for word in split_words(line))

    def take_known(self, other: WordCounts) -> None:
        """Take over the counts of the words that both have, and leave the rest for `add_counts`.

        Known words keep their places, so workers can do this in any order, and all at once.
        """
        self._add(
            (word, other.counts.pop(word))
            for word in [*filter(self.counts.__contains__, other.counts)]
        )

    def add_counts(self, other: WordCounts) -> None:
        self._add(other.counts.items())

    def words_and_counts(self, first: int = 0, end: int | None = None) -> tuple[bytes, bytes]:
        """The words, one a line, and their counts as 64-bit numbers, in order of first appearance.

        `first` and `end` choose a slice of them.
        """
        words = [*islice(self.counts, first, end)]
        return b"\n".join([*words, b""]), array("Q", map(self.counts.__getitem__, words)).tobytes()

    def table(self) -> bytes:
        """`word count` lines, most frequent first, ties in order of first appearance."""
        return b"".join(b"%s %d\n" % entry for entry in self.counts.most_common())

    def _add(self, entries: Iterable[tuple[bytes, int]]) -> None:
        counts = self.counts
        for word, count in entries:
            counts[word] = total = counts.get(word, 0) + count
            if total > MAX_COUNT:
                raise OverflowError("count")
