"""Weighing texts by a temperature, so that a small language is not drowned by a large one."""

from __future__ import annotations

import pickle
from array import array
from collections.abc import Iterable

from subword_tools.errors import ArgumentError
from subword_tools.forks import importing
from subword_tools.learning.counting import Words, each_counted, without_gaps
from subword_tools.model.counts import Counts, add_up, counts_from_lines
from subword_tools.model.formats.count_tables import refusing_overflow
from subword_tools.model.vocabulary import Vocabulary, vocabulary_with
from subword_tools.segment.lengths import lengths_of_lines
from subword_tools.spelling import PLAIN, Spelling

_HELD_IN_MEMORY = 16 << 20  # bytes


def weigh(texts: Iterable[Words], temperature: float = 1.0) -> Vocabulary:
    """Add up the words of several texts, after evening out their sizes.

    Each text's share of all the words is raised to the power 1 / temperature. So at 1 the result is
    the plain sum, and at 2, shares of 9 to 1 become 3 to 1. In a script without spaces, the number
    of words is estimated from that of the characters.
    """
    return vocabulary_with(weigh_counts(each_counted(texts, PLAIN, None), temperature, PLAIN))


def weigh_counts(texts: Iterable[Counts], temperature: float, spelling: Spelling) -> Counts:
    """Do the work of `weigh`, on texts that were counted in the given spelling."""
    check_temperature(temperature)
    if temperature == 1:
        return add_up(texts)
    with StoredTexts() as stored:
        for words in texts:
            stored.add(words, length_of(words, spelling))
        return stored.added_up(stored.factors(temperature))


def check_temperature(temperature: float) -> None:
    """Refuse a temperature that is not above 0."""
    if not temperature > 0:
        raise ArgumentError("`temperature` must be above 0")


class StoredTexts:
    """The counts of several texts, which wait in a temporary file until their weights are known."""

    def __init__(self) -> None:
        with importing():
            import tempfile  # slow to import

        self._file = tempfile.SpooledTemporaryFile(_HELD_IN_MEMORY)  # noqa: SIM115
        self.lengths: list[int] = []

    def __enter__(self) -> StoredTexts:
        return self

    def __exit__(self, *error: object) -> None:
        self._file.close()

    def add(self, counts: Counts, length: int) -> None:
        """Store the counts of one more text, which has this length in words."""
        self.lengths.append(length)
        stored = (counts.name, counts.workers, *counts.kernel.words_and_counts())
        pickle.dump(stored, self._file)

    def factors(self, temperature: float) -> list[float]:
        """Return what to multiply each text's counts by. The sum of the lengths stays as it is."""
        lengths = self.lengths
        if len(lengths) == 1:
            raise ArgumentError("`temperature` needs several inputs; give a file for each language")
        # Divide by the greatest length, not the sum, or a low temperature could make all weights 0.
        weights = [(each / max(lengths)) ** (1 / temperature) if each else 0 for each in lengths]
        return [
            weight / sum(weights) * sum(lengths) / length if length else 1
            for length, weight in zip(lengths, weights, strict=True)
        ]

    def added_up(self, factors: Iterable[float]) -> Counts:
        """Return the sum of the texts' counts, each multiplied by its factor."""
        self._file.seek(0)
        return add_up(map(self._next_scaled, factors))

    def _next_scaled(self, factor: float) -> Counts:
        name, workers, lines, packed_frequencies = pickle.load(self._file)
        with refusing_overflow(name):
            scaled = counts_from_lines(name, lines, _scaled(packed_frequencies, factor))
        return scaled.with_workers(workers)


def length_of(words: Counts, spelling: Spelling) -> int:
    """Return the length of a counted text in words, by the measure that `clean` uses."""
    words = without_gaps(words, spelling)
    lengths = array("I", lengths_of_lines(words.lines()))
    each = zip(words.frequencies(), lengths, strict=True)
    return sum(count * (length or 1) for count, length in each)


def _scaled(packed_frequencies: bytes, factor: float) -> bytes:
    """Multiply 64-bit counts by a factor, and round them. A word that occurs never falls to 0."""
    frequencies = array("Q", packed_frequencies)
    scaled = {count: max(int(count * factor + 0.5), 1) for count in set(frequencies)}
    scaled[0] = 0
    return array("q", map(scaled.__getitem__, frequencies)).tobytes()
