"""Counts how often each word occurs, and remembers in which order the words first appeared."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Iterable
from itertools import islice

from subword_tools.engine.marks import MAX_COUNT
from subword_tools.engine.python.text import join_lines, split_words


class WordCounts:
    """The count of each distinct word. A sum above MAX_COUNT raises OverflowError."""

    def __init__(self) -> None:
        self.counts: Counter[bytes] = Counter()

    def __len__(self) -> int:
        """Return the number of distinct words."""
        return len(self.counts)

    def add_text(self, text: bytes) -> None:
        """Add 1 to a word's count for each time that it occurs in the text."""
        self.counts.update(split_words(text))

    def add_table(self, text: bytes) -> None:
        """Add a count list. Each of its lines is a word, one space, and a count."""
        fields = list(split_words(text))
        words = fields[0::2]
        counts = map(int, fields[1::2])
        self._add(zip(words, counts, strict=True))

    def add_lines(self, text: bytes, counts: bytes) -> None:
        """Count each word on line i as many times as the i-th 64-bit number in `counts` says."""
        lines = zip(text.split(b"\n"), array("Q", counts), strict=False)
        self._add((word, count) for line, count in lines for word in split_words(line))

    def take_known(self, other: WordCounts) -> None:
        """Move the counts of the words that both have from `other` into this object.

        The other words stay in `other`, for `add_counts`. No word is added here, so the order of
        first appearance does not change, and workers can call this in any order or all at once.
        """
        known = [word for word in other.counts if word in self.counts]
        self._add((word, other.counts.pop(word)) for word in known)

    def add_counts(self, other: WordCounts) -> None:
        """Add the counts that `other` still has. Its new words go to the end, in their order."""
        self._add(other.counts.items())

    def words_and_counts(self, first: int = 0, end: int | None = None) -> tuple[bytes, bytes]:
        """Return the words, one a line, and their counts as 64-bit numbers.

        They are in order of first appearance. `first` and `end` choose a slice of them.
        """
        words = islice(self.counts.keys(), first, end)
        counts = islice(self.counts.values(), first, end)
        return join_lines(words), array("Q", counts).tobytes()

    def table(self) -> bytes:
        """Return the count list: most frequent first, ties in order of first appearance."""
        return b"".join(b"%s %d\n" % entry for entry in self.counts.most_common())

    def _add(self, entries: Iterable[tuple[bytes, int]]) -> None:
        """Add each count to the total of its word."""
        counts = self.counts
        for word, count in entries:
            total = counts.get(word, 0) + count
            counts[word] = total
            if total > MAX_COUNT:
                raise OverflowError("count")
