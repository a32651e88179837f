"""Protected strings: literal text that is cut out of a word and never split."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator
from itertools import groupby, pairwise

from subword_tools.errors import BpeError, excerpt, warn
from subword_tools.files.blocks import read_list
from subword_tools.files.inputs import Source, name_of
from subword_tools.segment.python_stages import Matcher

_DEPTH = 8  # the pattern that finds a string looks at this many of its first characters
_QUICK_TO_COMPILE = 10_000  # beginnings of strings, in one pattern
_SHORT_TEXT = 10_000  # places in a text where a string may start


def read_protected(source: Source | None) -> list[str]:
    """Return the strings that a file lists, one a line, in their order and without repeats."""
    if source is None:
        return []
    strings = list(dict.fromkeys(_read_strings(source)))
    if not strings:
        warn(f"{name_of(source)}: the file lists no strings, so nothing is protected")
    return strings


def protected_matcher(strings: frozenset[str]) -> Matcher:
    """Return the Matcher that cuts these strings out of a word, and keeps them whole."""
    protected = Protected(strings)

    def isolate(word: str) -> list[tuple[str, bool]]:
        return [(part, part in strings) for part in protected.cut(word)]

    return Matcher([protected.search], isolate)


class Protected:
    """Finds a set of strings inside words, without trying each string in turn.

    A pattern finds where a string may start, and the set then tells whether one does.
    """

    def __init__(self, strings: frozenset[str]) -> None:
        self.strings = strings
        self.lengths = sorted({len(string) for string in strings})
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
        for start, end in sorted(self._occurrences(word), key=_length, reverse=True):
            # Earlier winners are at least as long, so one that overlaps must cover an end.
            if not (taken[start] or taken[end - 1]):
                taken[start:end] = b"\1" * (end - start)
                edges.update((start, end))
        return [word[start:end] for start, end in pairwise(sorted(edges))]

    def _occurrences(self, word: str) -> Iterator[tuple[int, int]]:
        """Yield the start and end of every string in the word, from the left, overlaps included."""
        start = -1
        while match := self.search(word, start + 1):
            start = match.start()
            for length in self.lengths:
                end = start + length
                if end <= len(word) and word[start:end] in self.strings:
                    yield start, end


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


def _length(span: tuple[int, int]) -> int:
    start, end = span
    return end - start


def _read_strings(source: Source) -> Iterator[str]:
    """Yield the string on each line that is not blank. A space inside one is an error."""
    for block in read_list(source):
        for index, line in enumerate(block.data.split(b"\n")):
            line = line.strip(b" \t")
            if b" " in line:
                raise BpeError(
                    f"{block.place(index)}: {excerpt(line)} holds a space, which always divides "
                    "words; list each of its words on a line of its own"
                )
            if b"\t" in line:
                warn(f"{block.name}: a tab is read as part of its string; list only one column")
            if line:
                yield line.decode()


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
