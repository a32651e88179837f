"""Finds lines that were seen before, by their 64-bit hashes."""

from collections.abc import Iterable
from typing import TypeAlias

import numpy
from numpy.typing import NDArray

from subword_tools.engine import kernels

Hashes: TypeAlias = NDArray[numpy.uint64]
Flags: TypeAlias = NDArray[numpy.bool_]

_ODD = numpy.uint64(0x9E3779B97F4A7C15)


def hashes_of(text: bytes) -> Hashes:
    """Return a hash of each line's words."""
    return numpy.frombuffer(kernels.hash_lines(text), numpy.uint64)


def hash_together(sides: Iterable[Hashes]) -> Hashes:
    """Combine the hashes of each language's lines into one for each pair. The order matters."""
    combined, *others = sides
    for hashes in others:
        folded = combined ^ (combined >> numpy.uint64(32))
        combined = folded * _ODD + hashes
    return combined


class HashSet:
    """A set of hashes, kept in a few sorted arrays.

    Each array is less than half as long as the one before, so there are few to search.
    A hash takes 8 bytes, and 16 while its array is being joined to another.
    """

    def __init__(self) -> None:
        self._arrays: list[Hashes] = []

    def has(self, hashes: Hashes) -> Flags:
        """Return which of the hashes are in the set."""
        found = numpy.zeros(len(hashes), bool)
        for array in self._arrays:
            nearest = array.take(array.searchsorted(hashes), mode="clip")
            found |= nearest == hashes
        return found

    def add(self, hashes: Hashes) -> Flags:
        """Add the hashes, and return which of them are new. Of equal ones, only the first is."""
        distinct, places = numpy.unique(hashes, return_index=True)
        is_new = ~self.has(distinct)
        if is_new.any():
            self._arrays.append(distinct[is_new])
        while len(self._arrays) > 1 and len(self._arrays[-2]) <= 2 * len(self._arrays[-1]):
            self._arrays[-2:] = [numpy.concatenate(self._arrays[-2:])]
            self._arrays[-1].sort(kind="stable")  # which merges the two sorted halves
        flags = numpy.zeros(len(hashes), bool)
        flags[places[is_new]] = True
        return flags
