"""What a text looks like under the first N merges, for several N."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from typing import TypedDict

from subword_tools.analysis.statistics import share, some_words
from subword_tools.engine import kernels
from subword_tools.engine.marks import CUT
from subword_tools.errors import ArgumentError, warn
from subword_tools.files.inputs import Source
from subword_tools.model.codes import Codes, as_codes, merger_of
from subword_tools.model.mix_ups import warn_if_segmented
from subword_tools.model.vocabulary import Vocabulary, counts_of, frequencies_of, recount
from subword_tools.segment.pipeline import token_stages
from subword_tools.segment.settings import Settings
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
    settings = Settings(as_codes(codes))
    to_segment, words = some_words(words, workers, settings.codes.raw)
    warn_if_segmented(words)
    measured = _measure(to_segment, sum(frequencies_of(words)), settings, sizes, workers)
    return Sweep(sizes=measured, suggested=suggest(measured))


def _measure(
    words: Vocabulary, total: int, settings: Settings, sizes: Iterable[int], workers: int | None
) -> list[Size]:
    """Fewer merges only stop the same process earlier. So the words are segmented once, at the
    largest size, and each smaller size only has to cut the distinct pieces of that one.
    """
    codes = settings.codes
    wanted = set(sizes) or {len(codes) >> halvings for halvings in range(8)}
    if min(wanted) < 0:
        raise ArgumentError("a number of merges cannot be negative")
    if max(wanted) > len(codes):
        warn(f"the codes have only {len(codes)} merges, so larger sizes are taken as that")
    *smaller, largest = sorted({min(size, len(codes)) for size in wanted})

    stages = kernels.Sequence([*token_stages(settings), merger_of(codes[:largest])])
    pieces = recount(words, stages.rewrite, workers)
    unused = _unused_character(bytes(codes) + counts_of(words).words_and_counts()[0]).encode()
    write = kernels.SeparatorWriter(unused).rewrite

    def measure(merges: int) -> Size:
        def cut(lines: bytes) -> bytes:
            # With a character that never merges after it, a piece from inside a token can merge as
            # a token: `low+` gives `lo| w| +`, and its last letter is not taken for an ending.
            merged = merger_of(codes[:merges]).rewrite(lines.replace(CUT, unused))
            return merged.replace(b" " + unused, b"")

        smaller_pieces = pieces if merges == largest else recount(pieces, cut, workers)
        counts = frequencies_of(recount(smaller_pieces, write, workers))
        rare = sum(count < ENOUGH for count in counts)
        return Size(
            merges=merges,
            types=len(counts),
            tokens=sum(counts),
            pieces_per_word=share(sum(counts), total),
            rare_share=rare / len(counts),
        )

    return [measure(size) for size in (*smaller, largest)]


def suggest(sizes: Sequence[Size]) -> int | None:
    return max((size["merges"] for size in sizes if size["rare_share"] <= MOST_RARE), default=None)


def _unused_character(text: bytes) -> str:
    return next(c for c in map(chr, range(sys.maxunicode, 0xDFFF, -1)) if c.encode() not in text)
