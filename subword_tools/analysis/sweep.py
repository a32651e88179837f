"""What a text looks like under the first N merges, for several N."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress
from typing import TypedDict

from subword_tools.analysis.statistics import share, some_words
from subword_tools.engine import kernels
from subword_tools.engine.marks import CUT, Marked
from subword_tools.errors import ArgumentError, warn
from subword_tools.files.inputs import Source
from subword_tools.model.codes import Codes, as_codes, merger_of
from subword_tools.model.mix_ups import warn_if_segmented
from subword_tools.model.vocabulary import Vocabulary, counts_of, frequencies_of, recount, words_of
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
    merged_rare_share: float | None  # the same for pieces that merges made, if there are any


class Sweep(TypedDict):
    sizes: list[Size]
    suggested: int | None
    merged_only: bool  # no size passed the rule, so it was applied to merged pieces alone


def sweep(
    words: Words,
    codes: Codes | Source,
    sizes: Iterable[int] = (),
    *,
    glossaries: Iterable[str] = (),
    protect: Source | None = None,
    workers: int | None = None,
) -> Sweep:
    """Measure a text at each number of merges in `sizes`, and suggest one.

    By default there are eight sizes: all the merges, half of them, and so on.
    """
    settings = Settings.reserving(as_codes(codes), glossaries, protect)
    to_segment, words = some_words(words, workers, settings.codes.raw)
    warn_if_segmented(words)
    measured = _measure(to_segment, sum(frequencies_of(words)), settings, sizes, workers)
    suggested = suggest({size["merges"]: size["rare_share"] for size in measured})
    if merged_only := suggested is None:  # as when rare characters outweigh the merges
        suggested = suggest({size["merges"]: size["merged_rare_share"] for size in measured})
    return Sweep(sizes=measured, suggested=suggested, merged_only=merged_only)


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
    kept_whole = {write(piece) for piece in words_of(pieces) if Marked.parse(piece).kept}

    def is_merged(piece: bytes) -> bool:
        return len(piece.replace(unused, b"").decode()) > 1 and piece not in kept_whole

    def measure(merges: int) -> Size:
        def cut(lines: bytes) -> bytes:
            # With a character that never merges after it, a piece from inside a token can merge as
            # a token: `low+` gives `lo| w| +`, and its last letter is not taken for an ending.
            merged = merger_of(codes[:merges]).rewrite(lines.replace(CUT, unused))
            return merged.replace(b" " + unused, b"")

        smaller_pieces = pieces if merges == largest else recount(pieces, cut, workers)
        written = recount(smaller_pieces, write, workers)
        counts = frequencies_of(written)
        of_merged = [*compress(counts, map(is_merged, words_of(written)))]
        return Size(
            merges=merges,
            types=len(counts),
            tokens=sum(counts),
            pieces_per_word=share(sum(counts), total),
            rare_share=_rare_share(counts),
            merged_rare_share=_rare_share(of_merged) if of_merged else None,
        )

    return [measure(size) for size in (*smaller, largest)]


def _rare_share(counts: Sequence[int]) -> float:
    return sum(count < ENOUGH for count in counts) / len(counts)


def suggest(rare_shares: Mapping[int, float | None]) -> int | None:
    """The largest number of merges at which few pieces are rare."""
    passing = (size for size, rare in rare_shares.items() if rare is not None and rare <= MOST_RARE)
    return max(passing, default=None)


def _unused_character(text: bytes) -> str:
    return next(c for c in map(chr, range(sys.maxunicode, 0xDFFF, -1)) if c.encode() not in text)
