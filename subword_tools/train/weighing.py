"""Weighing texts by a temperature, so that a small language is not drowned by a large one."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator

from subword_tools.errors import ArgumentError, warn
from subword_tools.model.count_tables import refusing_overflow
from subword_tools.model.vocabulary import (
    Vocabulary,
    add_up,
    counts_of,
    empty_vocabulary,
    frequencies_of,
    origin_of,
)
from subword_tools.train.counting import Words, counted

_HELD_IN_MEMORY = 16 << 20  # bytes


def weigh(texts: Iterable[Words], temperature: float = 1.0) -> Vocabulary:
    """Add up the words of several texts, scaled so that each has the share share^(1/temperature).

    At 1 this is the plain sum. At 2, shares of 9 to 1 become 3 to 1.
    """
    check_temperature(temperature)
    vocabularies = map(counted, texts)
    if temperature == 1:
        return add_up(vocabularies)
    return add_up(_rebalanced(vocabularies, temperature))


def check_temperature(temperature: float) -> None:
    if not temperature > 0:
        raise ArgumentError("`temperature` must be above 0")


def _rebalanced(vocabularies: Iterable[Vocabulary], temperature: float) -> Iterator[Vocabulary]:
    """No weight is known until all texts are counted, so their tables wait in a temporary file."""
    import pickle  # slow to import
    import tempfile

    with tempfile.SpooledTemporaryFile(_HELD_IN_MEMORY) as waiting:
        totals = []
        for words in vocabularies:
            totals.append(sum(frequencies_of(words)))
            pickle.dump((origin_of(words), *counts_of(words).words_and_counts()), waiting)
        if len(totals) == 1:
            warn("`temperature` does nothing with one input; give a file for each language")
        # Divide by the greatest total, not the sum, or a low temperature could make all weights 0.
        weights = [total and (total / max(totals)) ** (1 / temperature) for total in totals]
        waiting.seek(0)
        for total, weight in zip(totals, weights, strict=True):
            factor = weight / sum(weights) * sum(totals) / total if total else 1
            yield _scaled(factor, *pickle.load(waiting))


def _scaled(factor: float, origin: str, words: bytes, packed_counts: bytes) -> Vocabulary:
    counts = array("Q", packed_counts)
    rounded = {count: count and max(int(count * factor + 0.5), 1) for count in set(counts)}
    scaled = empty_vocabulary(origin)
    with refusing_overflow(origin):
        counts_of(scaled).add_lines(words, array("q", map(rounded.__getitem__, counts)).tobytes())
    return scaled
