"""What a text looks like under the first N merges, for several N."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from typing import TypedDict

from subword_tools.analysis.statistics import share, some_words
from subword_tools.errors import ArgumentError, warn
from subword_tools.files.inputs import Source
from subword_tools.model.codes import Codes, as_codes
from subword_tools.model.mix_ups import warn_if_segmented
from subword_tools.model.vocabulary import Vocabulary, counts_of, frequencies_of
from subword_tools.segment.segmenter import Segmenter
from subword_tools.train.counting import Words

# The rule of Gowda and May (2020): the largest size at which 95% of pieces occur 100 times or more.
ENOUGH = 100
MOST_RARE = 0.05


class Size(TypedDict):
    merges: int
    types: int
    tokens: int
    pieces_per_word: float
    rare_share: float  # of the distinct pieces, those seen fewer than ENOUGH times


class Sweep(TypedDict):
    sizes: list[Size]
    suggested: int | None


def sweep(
    words: Words, codes: Codes | Source, sizes: Iterable[int] = (), *, workers: int | None = None
) -> Sweep:
    """Measure a text at each number of merges in `sizes`, and suggest one.

    By default there are eight sizes: all the merges, half of them, and so on.
    """
    words = some_words(words, workers)
    warn_if_segmented(words)
    measured = _measure(words, as_codes(codes), sizes, workers)
    return Sweep(sizes=measured, suggested=suggest(measured))


def _measure(
    words: Vocabulary, codes: Codes, sizes: Iterable[int], workers: int | None
) -> list[Size]:
    """Fewer merges only stop the same process earlier. So the words are segmented once, at the
    largest size, and each smaller size only has to cut the distinct pieces of that one.
    """
    wanted = set(sizes) or {len(codes) >> halvings for halvings in range(8)}
    if min(wanted) < 0:
        raise ArgumentError("a number of merges cannot be negative")
    if max(wanted) > len(codes):
        warn(f"the codes have only {len(codes)} merges, so larger sizes are taken as that")
    *smaller, largest = sorted({min(size, len(codes)) for size in wanted})

    # With a separator that never merges, the piece `low+` can be segmented again as a word: it
    # gives `lo+ w+ +`, and its last letter is not taken for the end of a word.
    separator = _unused_character(bytes(codes) + counts_of(words).words_and_counts()[0])
    total = sum(frequencies_of(words))

    def cut(whole: Vocabulary, merges: int) -> Vocabulary:
        return Segmenter(codes[:merges], separator=separator).count_pieces(whole, workers=workers)

    def measure(pieces: Vocabulary, merges: int) -> Size:
        counts = [count for piece, count in pieces.items() if piece != separator]
        rare = sum(count < ENOUGH for count in counts)
        return Size(
            merges=merges,
            types=len(counts),
            tokens=sum(counts),
            pieces_per_word=share(sum(counts), total),
            rare_share=rare / len(counts),
        )

    pieces = cut(words, largest)
    return [*(measure(cut(pieces, size), size) for size in smaller), measure(pieces, largest)]


def suggest(sizes: Sequence[Size]) -> int | None:
    return max((size["merges"] for size in sizes if size["rare_share"] <= MOST_RARE), default=None)


def _unused_character(text: bytes) -> str:
    return next(c for c in map(chr, range(sys.maxunicode, 0xDFFF, -1)) if c.encode() not in text)
