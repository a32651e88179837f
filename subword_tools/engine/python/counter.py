"""Counts how often each word occurs, and remembers in which order the words first appeared."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import TypeAlias

from subword_tools.engine.marks import MAX_COUNT
from subword_tools.engine.python.text import join_lines, split_words

# The words of one block with their counts, in the block's order. Only `add_tally` may read it.
Tally: TypeAlias = Iterable[tuple[bytes, int]]


class WordCounts:
    """The count of each distinct word. A sum above MAX_COUNT raises OverflowError.

    A block is counted in two steps. Any number of threads may call the `tally_` methods at once,
    while one thread passes the results to `add_tally` in the order of the blocks. The native engine
    adds to the totals in the first step already. So each tally must be added once, to the object
    that made it, before any count is read.
    """

    def __init__(self) -> None:
        self.counts: Counter[bytes] = Counter()

    def __len__(self) -> int:
        """Return the number of distinct words."""
        return len(self.counts)

    def tally_text(self, text: bytes) -> Tally:
        """Count each word once for each time that it occurs in the text."""
        return Counter(split_words(text)).items()

    def tally_lines(self, text: bytes, counts: bytes) -> Tally:
        """Count each word on line i as many times as the i-th 64-bit number in `counts` says."""
        lines = zip(text.split(b"\n"), array("Q", counts), strict=False)
        return ((word, count) for line, count in lines for word in split_words(line))

    def tally_table(self, text: bytes) -> Tally:
        """Read a count list. Each of its lines is a word, one space, and a count."""
        fields = list(split_words(text))
        words = fields[0::2]
        counts = map(int, fields[1::2])
        return zip(words, counts, strict=True)

    def add_tally(self, tally: Tally) -> None:
        """Add each count to the total of its word. New words go to the end, in their order."""
        counts = self.counts
        for word, count in tally:
            total = counts.get(word, 0) + count
            counts[word] = total
            if total > MAX_COUNT:
                raise OverflowError("count")

    def add_counts(self, other: WordCounts) -> None:
        """Add another counter's counts to these. Its new words go to the end, in their order."""
        self.add_tally(other.counts.items())

    def finish(self) -> None:
        """Promise that nothing more will be added, so that the native engine can free its index."""

    def words_and_counts(self, first: int = 0, end: int | None = None) -> tuple[bytes, bytes]:
        """Return the words, one a line, and their counts as 64-bit numbers.

        They are in order of first appearance. `first` and `end` choose a slice of them.
        """
        words = islice(self.counts.keys(), first, end)
        counts = islice(self.counts.values(), first, end)
        return join_lines(words), array("Q", counts).tobytes()

    def characters(self) -> tuple[bytes, bytes]:
        """Return the characters of the words, one a line, and their counts as 64-bit numbers.

        They are in the order of their code points. No word may hold a mark.
        """
        sums: Counter[str] = Counter()
        for word, count in self.counts.items():
            for character in word.decode():
                sums[character] += count
        characters = sorted(+sums)  # without those of words that never occur
        counts = [min(sums[character], MAX_COUNT) for character in characters]
        return join_lines(map(str.encode, characters)), array("Q", counts).tobytes()

    def table(self) -> bytes:
        """Return `word count` lines: most frequent first, ties in order of first appearance."""
        return b"".join(b"%s %d\n" % entry for entry in self.counts.most_common())
