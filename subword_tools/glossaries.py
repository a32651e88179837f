"""Glossaries: patterns whose matches are cut out of a word and never split."""

import re
from collections.abc import Iterable
from itertools import pairwise

from subword_tools.engine.marks import CUT, KEEP


def cut_at_matches(part: str, pattern: re.Pattern[str]) -> list[str]:
    r"""`a12b` and `\d+` -> `a`, `12`, `b`."""
    if not pattern.search(part) or pattern.fullmatch(part):
        return [part]
    edges = [0, *(edge for match in pattern.finditer(part) for edge in match.span()), len(part)]
    return [part[start:end] for start, end in pairwise(edges) if start < end]


class Glossaries:
    def __init__(self, patterns: Iterable[str]) -> None:
        if isinstance(patterns, str):
            raise TypeError("glossaries must be a list of patterns, not one string")
        self.patterns = []
        for pattern in patterns:
            try:
                self.patterns.append(re.compile(pattern))  # not `regex`, whose \w differs
            except (re.error, OverflowError) as error:
                raise ValueError(f"the glossary {pattern!r} is no pattern: {error}") from None

    def mark(self, words: list[str]) -> dict[bytes, bytes]:
        """Each word that has a match, with CUT between its parts and KEEP before those kept."""
        matched = {word for pattern in self.patterns for word in filter(pattern.search, words)}
        return {word.encode(): self._marked(word) for word in matched}

    def _marked(self, word: str) -> bytes:
        parts = [word]
        for pattern in self.patterns:
            parts = [piece for part in parts for piece in cut_at_matches(part, pattern)]
        return CUT.join([KEEP * self._keeps(part) + part.encode() for part in parts])

    def _keeps(self, part: str) -> bool:
        return any(pattern.fullmatch(part) for pattern in self.patterns)
