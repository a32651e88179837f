"""Glossaries: patterns whose matches are cut out of a word and never split."""

import re
from collections.abc import Iterable
from itertools import pairwise

from subword_tools.engine.marks import CUT, KEEP


def cut_at_matches(part: str, pattern: re.Pattern[str]) -> list[str]:
    r"""`a12b` and `\d+` -> `a`, `12`, `b`."""
    if pattern.fullmatch(part):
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

    def mark(self, word: bytes) -> bytes:
        """The word with CUT between its parts, and KEEP before each part that stays whole."""
        parts = [word.decode()]
        for pattern in self.patterns:
            if pattern.search(parts[0]):
                break
        else:
            return word
        for pattern in self.patterns:
            parts = [piece for part in parts for piece in cut_at_matches(part, pattern)]
        return CUT.join(KEEP * self._keeps(part) + part.encode() for part in parts)

    def _keeps(self, part: str) -> bool:
        return any(pattern.fullmatch(part) for pattern in self.patterns)
