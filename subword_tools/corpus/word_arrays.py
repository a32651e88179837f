"""Holds the words of many lines as NumPy arrays, and writes such arrays back as lines.

Items that fall into consecutive groups, as words fall into lines, are described by *bounds*: the
number of each group's first item, and then the number of all items. So groups of 2, 0 and 3 items
have the bounds [0, 2, 2, 5], and `numpy.diff` gives the sizes back.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import numpy
from numpy.typing import NDArray

Numbers: TypeAlias = NDArray[numpy.int64]
Flags: TypeAlias = NDArray[numpy.bool_]
Bytes: TypeAlias = NDArray[numpy.uint8]

# How many bytes or links are made at once. Each needs several numbers while it is made, and a
# block's output can be far larger than the block.
_BATCH_SIZE = 1 << 16


class BadLine(Exception):
    """A line of tags or links that does not fit its sentence. The caller adds the place."""

    def __init__(self, index: int, problem: str) -> None:
        super().__init__(problem)
        self.index = index  # of the line in its block


class Strings(NamedTuple):
    """Many strings, each of which is a stretch of one text."""

    text: Bytes
    starts: Numbers  # for each string, the place of its first byte
    lengths: Numbers  # for each string, how many bytes it has

    def select(self, numbers: Numbers) -> Strings:
        """Return the strings that have these numbers, which may repeat."""
        return Strings(self.text, self.starts[numbers], self.lengths[numbers])

    def string(self, number: int) -> bytes:
        """Return one of the strings."""
        start = self.starts[number]
        return self.text[start : start + self.lengths[number]].tobytes()

    def start_with(self, prefix: bytes) -> Flags:
        """Return, for each string, whether it starts with the prefix."""
        return self._hold(prefix, self.starts)

    def end_with(self, suffix: bytes) -> Flags:
        """Return, for each string, whether it ends with the suffix."""
        return self._hold(suffix, self.starts + self.lengths - len(suffix))

    def equal(self, string: bytes) -> Flags:
        """Return, for each string, whether it is the given one."""
        has_its_length: Flags = self.lengths == len(string)
        return has_its_length & self.start_with(string)

    def _hold(self, part: bytes, places: Numbers) -> Flags:
        """Return, for each string, whether the part fits in it and stands at its place."""
        found = self.lengths >= len(part)
        for offset, byte in enumerate(part):
            found &= self.text.take(places + offset, mode="clip") == byte
        return found


def find_words(lines: bytes) -> tuple[Strings, Numbers]:
    """Return the words of some lines, and the number of each line's first word, then the total."""
    text = numpy.frombuffer(lines.removesuffix(b"\n") + b"\n", numpy.uint8)
    is_line_end = text == ord("\n")
    is_gap = is_line_end | (text == ord(" ")) | (text == ord("\r"))
    # The places where a gap gives way to a word, and a word to a gap, by turns.
    edges = numpy.flatnonzero(numpy.diff(is_gap, prepend=True))
    starts, ends = edges.reshape(-1, 2).transpose().copy()
    words_up_to_line_ends = numpy.searchsorted(starts, numpy.flatnonzero(is_line_end))
    return Strings(text, starts, ends - starts), numpy.append(0, words_up_to_line_ends)


def strings_of(words: Sequence[bytes]) -> Strings:
    """Return a list of byte strings as arrays."""
    lengths = numpy.array([len(word) for word in words], numpy.int64)
    return Strings(numpy.frombuffer(b"".join(words), numpy.uint8), bounds_of(lengths)[:-1], lengths)


def copies_of(string: bytes, count: int) -> Strings:
    """Return one string `count` times."""
    return strings_of([string]).select(numpy.zeros(count, numpy.int64))


def join_into_lines(parts: Sequence[Strings], line_bounds: Numbers) -> bytes:
    """Return lines of items with spaces between. Item n is string n of each part, run together."""
    item_count = line_bounds[-1]
    spaces = copies_of(b" ", item_count)
    last_items = line_bounds[1:][numpy.diff(line_bounds) > 0] - 1
    spaces.lengths[last_items] = 0
    parts = [*parts, spaces]

    # Put all parts in one text. `starts` and `lengths` have a row for each item, and a column for
    # each part, so that they list the strings in the order of the output.
    text = numpy.concatenate([part.text for part in parts])
    starts = numpy.empty((item_count, len(parts)), numpy.int64)
    lengths = numpy.empty_like(starts)
    text_start = 0
    for column, part in enumerate(parts):
        starts[:, column] = text_start + part.starts
        lengths[:, column] = part.lengths
        text_start += len(part.text)

    byte_bounds = bounds_of(lengths.ravel())[line_bounds * len(parts)]  # of the output, by line
    output = []
    for first, end in batches_of_lines(byte_bounds):
        items = slice(line_bounds[first], line_bounds[end])
        joined = text[ranges(starts[items].ravel(), lengths[items].ravel())]
        line_ends = byte_bounds[first + 1 : end + 1] - byte_bounds[first]
        output.append(numpy.insert(joined, line_ends, ord("\n")).tobytes())
    return b"".join(output)


def batches_of_lines(line_bounds: Numbers) -> Iterator[tuple[int, int]]:
    """Cut lines into runs of about _BATCH_SIZE items. Yield each run's first line and its end."""
    batch_of_line = line_bounds[:-1] // _BATCH_SIZE
    first_lines = numpy.flatnonzero(numpy.diff(batch_of_line, prepend=-1))
    return pairwise([*first_lines.tolist(), len(batch_of_line)])


def bounds_of(sizes: Numbers) -> Numbers:
    """Return where groups of these sizes start, and then the end: [2, 0, 3] -> [0, 2, 2, 5]."""
    return numpy.append(0, sizes.cumsum(dtype=numpy.int64))


def group_of_each(bounds: Numbers) -> Numbers:
    """Return, for each item, the number of its group: [0, 2, 2, 5] -> [0, 0, 2, 2, 2]."""
    sizes = numpy.diff(bounds)
    return numpy.repeat(numpy.arange(len(sizes)), sizes)


def ranges(starts: Numbers, sizes: Numbers) -> Numbers:
    """Count up from each start, for its size: [10, 50] and [3, 2] -> [10, 11, 12, 50, 51]."""
    bounds = bounds_of(sizes)
    return numpy.repeat(starts - bounds[:-1], sizes) + numpy.arange(bounds[-1])
