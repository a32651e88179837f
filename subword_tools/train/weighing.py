"""Weighing texts by a temperature, so that a small language is not drowned by a large one."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator, Sequence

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


def weigh(texts: Iterable[Words], temperature: float = 1.0) -> Vocabulary:
    """Add up the words of several texts, scaled so that each has the share share^(1/temperature).

    At 1 this is the plain sum. At 2, shares of 9 to 1 become 3 to 1.
    """
    check_temperature(temperature)
    vocabularies = map(counted, texts)
    if temperature == 1:
        return add_up(vocabularies)
    held = list(vocabularies)
    if len(held) == 1:
        warn("`temperature` does nothing with one input; give a file for each language")
    return add_up(rebalance(held, temperature))


def check_temperature(temperature: float) -> None:
    if not temperature > 0:
        raise ArgumentError("`temperature` must be above 0")


def rebalance(vocabularies: Sequence[Vocabulary], temperature: float) -> Iterator[Vocabulary]:
    totals = [sum(frequencies_of(words)) for words in vocabularies]
    # Divide by the greatest total, not the sum, or a low temperature could make all weights 0.
    weights = [total and (total / max(totals)) ** (1 / temperature) for total in totals]
    for words, total, weight in zip(vocabularies, totals, weights, strict=True):
        yield _scaled(words, weight / sum(weights) * sum(totals) / total) if total else words


def _scaled(words: Vocabulary, factor: float) -> Vocabulary:
    lines, packed = counts_of(words).words_and_counts()
    counts = array("Q", packed)
    rounded = {count: count and max(int(count * factor + 0.5), 1) for count in set(counts)}
    scaled = empty_vocabulary(origin_of(words))
    with refusing_overflow(origin_of(words)):
        counts_of(scaled).add_lines(lines, array("q", map(rounded.__getitem__, counts)).tobytes())
    return scaled
