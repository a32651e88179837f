"""What a text looks like under the first N merges, for several N."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from subword_tools.analysis.statistics import Distribution, share
from subword_tools.codes import Codes
from subword_tools.errors import warn
from subword_tools.segmenter import Segmenter
from subword_tools.vocabulary import Vocabulary

# The rule of Gowda and May (2020): the largest size at which 95% of pieces occur 100 times or more.
ENOUGH = 100
MOST_RARE = 0.05


class Size(NamedTuple):
    merges: int
    types: int
    tokens: int
    pieces_per_word: float
    rare_share: float  # of the distinct pieces, those seen fewer than ENOUGH times


def sweep(words: Vocabulary, codes: Codes, sizes: Iterable[int], workers: int | None) -> list[Size]:
    """With no sizes given: all the merges, half of them, and so on, eight in all.

    Fewer merges only stop the same process earlier. So the words are segmented once, at the largest
    size, and a smaller size only has to cut the distinct pieces of that one.
    """
    wanted = set(sizes) or {len(codes) >> halvings for halvings in range(8)}
    if max(wanted) > len(codes):
        warn(f"the codes have only {len(codes)} merges, so larger sizes are taken as that")
    *smaller, largest = sorted({min(size, len(codes)) for size in wanted})

    # With a separator that never merges, the piece `low+` can be segmented again as a word: it
    # gives `lo+ w+ +`, and its last letter is not taken for the end of a word.
    separator = _unused_character(bytes(codes) + words._counts.columns()[0])
    total = Distribution(words).tokens

    def cut(whole: Vocabulary, merges: int) -> Vocabulary:
        return Segmenter(codes[:merges], separator=separator).count_pieces(whole, workers=workers)

    def measure(pieces: Vocabulary, merges: int) -> Size:
        counts = [count for piece, count in pieces.items() if piece != separator]
        rare = sum(count < ENOUGH for count in counts)
        return Size(merges, len(counts), sum(counts), share(sum(counts), total), rare / len(counts))

    pieces = cut(words, largest)
    return [*(measure(cut(pieces, size), size) for size in smaller), measure(pieces, largest)]


def suggest(sizes: Sequence[Size]) -> int | None:
    return max((size.merges for size in sizes if size.rare_share <= MOST_RARE), default=None)


def _unused_character(text: bytes) -> str:
    return next(c for c in map(chr, range(sys.maxunicode, 0xDFFF, -1)) if c.encode() not in text)
