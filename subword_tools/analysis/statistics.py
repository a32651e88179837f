"""How many words a corpus has, how rare they are, and how many of a held-out text it lacks."""

from __future__ import annotations

from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from subword_tools.counting import add_up
from subword_tools.vocabulary import Vocabulary


class Distribution:
    """The counts of a vocabulary, by rank from 1.

    Millions of words share a few thousand counts, so it holds each run of equal counts once.
    """

    def __init__(self, words: Vocabulary) -> None:
        self._words_with = Counter(array("Q", words._counts.columns()[1]))
        runs = sorted(self._words_with.items(), reverse=True)
        self._counts = [0, *(count for count, _ in runs)]
        self._last_ranks = [0, *accumulate(size for _, size in runs)]
        self._covered = [0, *accumulate(count * size for count, size in runs)]
        self.tokens = self._covered[-1]
        self.types = self._last_ranks[-1]
        self.hapaxes = self._words_with[1]

    def count_at(self, rank: int) -> int:
        return self._counts[bisect_left(self._last_ranks, rank)]

    def coverage(self, top: int) -> float:
        """The share of the text that the `top` most frequent words make up."""
        top = min(top, self.types)
        run = bisect_left(self._last_ranks, top)
        left_out = (self._last_ranks[run] - top) * self._counts[run]
        return share(self._covered[run] - left_out, self.tokens)


def share(part: int, whole: int) -> float:
    return part / whole if whole else 0.0


def out_of_vocabulary(test: Vocabulary, train: Vocabulary) -> Vocabulary:
    # Words stay in order of first appearance, so those that only the test has come last.
    unknown = Vocabulary()
    unknown._add_columns(*add_up([train, test])._counts.columns(len(train)))
    return unknown


class Statistics:
    """Of words, or of pieces."""

    def __init__(self, train: Vocabulary, test: Vocabulary | None) -> None:
        self.train, self.test = train, test
        self.distribution = Distribution(train)
        self.unknown = Vocabulary() if test is None else out_of_vocabulary(test, train)

    def figures(self, tops: Sequence[int], listed: int) -> dict[str, Any]:
        """What `stats --json` writes. It names the `listed` most frequent words."""
        counts = self.distribution
        lines = bytes(self.train).split(b"\n", min(listed, counts.types))[:-1]
        figures = {
            "tokens": counts.tokens,
            "types": counts.types,
            "hapaxes": counts.hapaxes,
            "coverage": {top: counts.coverage(top) for top in tops},
            "most_frequent": [(w.decode(), int(n)) for w, n in (x.split(b" ") for x in lines)],
        }
        if self.test is not None:
            test, unknown = Distribution(self.test), Distribution(self.unknown)
            figures["test"] = {
                "tokens": test.tokens,
                "types": test.types,
                "oov_tokens": unknown.tokens,
                "oov_types": unknown.types,
            }
        return figures
