"""Weighing texts by a temperature, so that a small language is not drowned by a large one."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator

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
    return add_up(_rebalanced(texts, temperature, spelling))


def check_temperature(temperature: float) -> None:
    """Refuse a temperature that is not above 0."""
    if not temperature > 0:
        raise ArgumentError("`temperature` must be above 0")


def _rebalanced(
    texts: Iterable[Counts], temperature: float, spelling: Spelling
) -> Iterator[Counts]:
    """Yield each text's counts, scaled to its new share.

    No share is known until all texts are counted, so the counts wait in a temporary file.
    """
    with importing():
        import pickle  # slow to import
        import tempfile

    with tempfile.SpooledTemporaryFile(_HELD_IN_MEMORY) as waiting:
        sizes = []
        for words in texts:
            sizes.append(_size(without_gaps(words, spelling)))
            pickle.dump((words.name, words.workers, *words.kernel.words_and_counts()), waiting)
        if len(sizes) == 1:
            raise ArgumentError("`temperature` needs several inputs; give a file for each language")
        waiting.seek(0)
        for factor in _factors(sizes, temperature):
            name, workers, lines, packed_frequencies = pickle.load(waiting)
            with refusing_overflow(name):
                scaled = counts_from_lines(name, lines, _scaled(packed_frequencies, factor))
            yield scaled.with_workers(workers)


def _size(words: Counts) -> int:
    """Return the length of the counted text, by the measure that `clean` uses."""
    lengths = array("I", lengths_of_lines(words.lines()))
    each = zip(words.frequencies(), lengths, strict=True)
    return sum(count * (length or 1) for count, length in each)


def _factors(sizes: list[int], temperature: float) -> list[float]:
    """Return what to multiply each text's counts by. The sum of the sizes stays as it is."""
    # Divide by the greatest size, not the sum, or a low temperature could make all weights 0.
    weights = [(size / max(sizes)) ** (1 / temperature) if size else 0 for size in sizes]
    return [
        weight / sum(weights) * sum(sizes) / size if size else 1
        for size, weight in zip(sizes, weights, strict=True)
    ]


def _scaled(packed_frequencies: bytes, factor: float) -> bytes:
    """Multiply 64-bit counts by a factor, and round them. A word that occurs never falls to 0."""
    frequencies = array("Q", packed_frequencies)
    scaled = {count: max(int(count * factor + 0.5), 1) for count in set(frequencies)}
    scaled[0] = 0
    return array("q", map(scaled.__getitem__, frequencies)).tobytes()
