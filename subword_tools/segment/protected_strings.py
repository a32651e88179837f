"""Protected strings: literal text that is cut out of a word and never split."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from itertools import groupby, pairwise

from subword_tools.errors import BpeError, excerpt, warn
from subword_tools.files.blocks import read_list
from subword_tools.files.inputs import Source, name_of
from subword_tools.segment.python_stages import Matcher

_DEPTH = 8  # the pattern that finds a string looks at this many of its first characters


def read_protected(source: Source | None) -> list[str]:
    """Each string once, in the order of the file."""
    if source is None:
        return []
    strings = list(dict.fromkeys(_read_strings(source)))
    if not strings:
        warn(f"{name_of(source)}: the file lists no strings, so nothing is protected")
    return strings


def protected_matcher(strings: frozenset[str]) -> Matcher:
    protected = Protected(strings)
    return Matcher(
        [protected.starts], lambda word: [(part, part in strings) for part in protected.cut(word)]
    )


class Protected:
    def __init__(self, strings: frozenset[str]) -> None:
        self.strings = strings
        self.lengths = sorted({len(string) for string in strings})
        # The pattern finds where a string may start. The set then tells whether one does.
        self.starts = re.compile(_any_of({string[:_DEPTH] for string in strings}))

    def cut(self, word: str) -> list[str]:
        """`a<b>c` -> `a`, `<b>`, `c`. Of overlapping strings the longest wins, then the first."""
        edges = {0, len(word)}
        taken = bytearray(len(word))
        for start, end in sorted(self._occurrences(word), key=lambda span: span[0] - span[1]):
            if not (taken[start] or taken[end - 1]):  # earlier ones are too long to lie inside
                taken[start:end] = b"\1" * (end - start)
                edges.update((start, end))
        return [word[start:end] for start, end in pairwise(sorted(edges))]

    def _occurrences(self, word: str) -> Iterator[tuple[int, int]]:
        start = -1
        while match := self.starts.search(word, start + 1):
            start = match.start()
            for length in self.lengths:
                if start + length <= len(word) and word[start : start + length] in self.strings:
                    yield start, start + length


def _read_strings(source: Source) -> Iterator[str]:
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
    """A pattern in the shape of a trie, `a(?:b|c)`, as a flat list would try them one by one."""
    if "" in strings:
        return ""
    branches = [
        re.escape(first) + _any_of([string[1:] for string in group])
        for first, group in groupby(sorted(strings), key=lambda string: string[0])
    ]
    return f"(?:{'|'.join(branches)})" if branches else "(?!)"
