"""Glossaries: patterns whose matches are cut out of a word and never split."""

import re
from collections.abc import Iterable
from itertools import pairwise

from subword_tools.engine.marks import CUT, KEEP
from subword_tools.protecting import Protected


def cut_at_matches(part: str, pattern: re.Pattern[str]) -> list[str]:
    r"""`a12b` and `\d+` -> `a`, `12`, `b`."""
    if not pattern.search(part) or pattern.fullmatch(part):
        return [part]
    edges = [0, *(edge for match in pattern.finditer(part) for edge in match.span()), len(part)]
    return [part[start:end] for start, end in pairwise(edges) if start < end]


class Glossaries:
    """Protected strings are cut out first, and the patterns work on what is left."""

    def __init__(self, patterns: Iterable[str], protected: Protected | None) -> None:
        if isinstance(patterns, str):
            raise TypeError("glossaries must be a list of patterns, not one string")
        self.protected, self.patterns = protected, []
        for pattern in patterns:
            try:
                self.patterns.append(re.compile(pattern))  # not `regex`, whose \w differs
            except (re.error, OverflowError) as error:
                raise ValueError(f"the glossary {pattern!r} is no pattern: {error}") from None
        self.finders = [*self.patterns, protected.starts] if protected else self.patterns

    def mark(self, words: list[str]) -> dict[bytes, bytes]:
        """Each word that has a match, with CUT between its parts and KEEP before those kept."""
        matched = {word for pattern in self.finders for word in filter(pattern.search, words)}
        return {word.encode(): self._marked(word) for word in matched}

    def keeps(self, part: str) -> bool:
        return self._protects(part) or any(pattern.fullmatch(part) for pattern in self.patterns)

    def _marked(self, word: str) -> bytes:
        parts = self.protected.cut(word) if self.protected else [word]
        for pattern in self.patterns:
            parts = [
                piece
                for part in parts
                for piece in ([part] if self._protects(part) else cut_at_matches(part, pattern))
            ]
        return CUT.join([KEEP * self.keeps(part) + part.encode() for part in parts])

    def _protects(self, part: str) -> bool:
        return self.protected is not None and part in self.protected.strings
