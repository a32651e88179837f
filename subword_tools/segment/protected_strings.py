"""Protected strings: literal text that is cut out of a word and never split."""

import re
import sys
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterator
from heapq import heapify, heappop, heappush
from itertools import groupby, pairwise

from subword_tools.caching import cached_attribute
from subword_tools.segment.python_stages import Matcher

_DEPTH = 8  # the pattern that finds a string looks at this many of its first characters
_QUICK_TO_COMPILE = 10_000  # beginnings of strings, in one pattern
_SHORT_TEXT = 10_000  # places in a text where a string may start


def protected_matcher(strings: frozenset[str], leftmost_wins: bool = False) -> Matcher:
    """Return the Matcher that cuts these strings out of a word, and keeps them whole."""
    protected = Protected(strings)
    cut = protected.cut_from_the_left if leftmost_wins else protected.cut

    def isolate(word: str) -> list[tuple[str, bool]]:
        return [(part, part in strings) for part in cut(word)]

    return Matcher([protected.search], isolate)


class Protected:
    """Finds a set of strings inside words, without trying each string in turn.

    A pattern finds where a string may start, and a sorted list then tells which one does.
    """

    def __init__(self, strings: frozenset[str]) -> None:
        self.strings = strings
        self.lengths = sorted({len(string) for string in strings})
        self._nested: dict[str, list[str]] = {}
        beginnings = {string[:_DEPTH] for string in strings}
        self.search: Callable[..., re.Match[str] | None]
        if len(beginnings) > _QUICK_TO_COMPILE:
            self.search = _SharpeningPattern(beginnings).search
        else:
            self.search = re.compile(_any_of(beginnings)).search

    def cut(self, word: str) -> list[str]:
        """Cut a word before and after each protected string: `a<b>c` gives `a`, `<b>` and `c`.

        Where strings overlap, the longest wins. Among equally long ones, the first wins.
        """
        edges = {0, len(word)}
        taken = bytearray(len(word))  # 1 for each character of a string that has won
        # Each place competes with its longest string. A heap gives the least, hence the minus.
        waiting = [
            (-self._longest_in(word, start, len(word)), start) for start in self._starts(word)
        ]
        heapify(waiting)
        while waiting:
            minus_length, start = heappop(waiting)
            end = start - minus_length
            first_taken = taken.find(1, start, end)
            if first_taken > start:  # a winner is in the way, but a shorter string may fit
                heappush(waiting, (-self._longest_in(word, start, first_taken), start))
            elif first_taken == -1 and start < end:
                taken[start:end] = b"\1" * (end - start)
                edges.update((start, end))
        return [word[start:end] for start, end in pairwise(sorted(edges))]

    def cut_from_the_left(self, word: str) -> list[str]:
        """Cut a word as `cut` does, but let the first string win, and of those the longest."""
        edges = [0]
        for start in self._starts(word):
            if start >= edges[-1] and (length := self._longest_in(word, start, len(word))):
                edges += [start, start + length]
        return [word[start:end] for start, end in pairwise([*edges, len(word)]) if start < end]

    def _starts(self, word: str) -> Iterator[int]:
        """Yield each place in the word at which a string may start."""
        start = -1
        while match := self.search(word, start + 1):
            start = match.start()
            yield start

    def _longest_in(self, word: str, start: int, end: int) -> int:
        """Return the length of the longest string that `word[start:end]` starts with, or 0.

        The last string that sorts before the text starts with every string that the text does.
        """
        text = word[start : min(end, start + self.lengths[-1])]
        place = bisect_right(self._in_order, text)
        if place == 0:
            return 0
        candidates = self._strings_that_start(self._in_order[place - 1])
        fitting = bisect_left(candidates, True, key=lambda string: not text.startswith(string))
        return len(candidates[fitting - 1]) if fitting else 0

    def _strings_that_start(self, string: str) -> list[str]:
        """Return the strings that this one starts with, from the shortest to itself."""
        if string not in self._nested:
            beginnings = (string[:length] for length in self.lengths if length <= len(string))
            self._nested[string] = [sys.intern(each) for each in beginnings if each in self.strings]
        return self._nested[string]

    @cached_attribute
    def _in_order(self) -> list[str]:
        return sorted(self.strings)


class _SharpeningPattern:
    """Finds where one of very many strings may start.

    Their pattern takes seconds to compile, which a short text would not repay. So a rough one looks
    only at first characters, until the text proves to be long.
    """

    def __init__(self, strings: Collection[str]) -> None:
        self._strings = strings
        self._pattern = re.compile(_any_of({string[:1] for string in strings}))
        self._rough_matches_left = _SHORT_TEXT

    def search(self, word: str, start: int = 0) -> re.Match[str] | None:
        """Return the first place, from `start` on, where one of the strings may start."""
        match = self._pattern.search(word, start)
        if match and self._rough_matches_left > 0:
            self._rough_matches_left -= 1
            if self._rough_matches_left <= 0:
                self._pattern = re.compile(_any_of(self._strings))
        return match


def _any_of(strings: Collection[str]) -> str:
    """Return a pattern that matches wherever one of the strings starts.

    Strings that begin alike share a branch: `ab` and `ac` give, in effect, `a(?:b|c)`. With a flat
    list, `re` would try the strings one by one.
    """
    if not strings:
        return "(?!)"  # matches nowhere
    if "" in strings:  # one string is complete, so the longer ones need no test
        return ""
    if len(strings) == 1:  # plain text compiles much faster than a group for each character
        (string,) = strings
        return re.escape(string)
    branches = []
    for first, group in groupby(sorted(strings), key=lambda string: string[0]):
        rests = [string[1:] for string in group]
        branches.append(re.escape(first) + _any_of(rests))
    return "(?:" + "|".join(branches) + ")"
