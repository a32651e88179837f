"""Measures a text under the first N merges, for several N, to help choose a vocabulary size."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress
from typing import TypedDict

from subword_tools.analysis.statistics import count_to_measure, share
from subword_tools.engine import kernels
from subword_tools.engine.marks import CUT, Marked
from subword_tools.errors import ArgumentError, warn
from subword_tools.files.reading.inputs import Source
from subword_tools.learning.counting import Words
from subword_tools.model.assembling import CodesOrTokenizer, model_of
from subword_tools.model.counts import Counts
from subword_tools.model.mix_ups import warn_if_segmented
from subword_tools.model.model import Model
from subword_tools.segment.pipeline import token_stages

# The rule of Gowda and May (2020): the largest size at which 95% of pieces occur 100 times or more.
ENOUGH = 100
MOST_RARE = 0.05


class Size(TypedDict):
    """The figures for the text when it is segmented with one number of merges."""

    merges: int
    types: int
    tokens: int
    pieces_per_word: float
    rare_share: float  # of the distinct pieces, those seen fewer than ENOUGH times
    merged_rare_share: float | None  # the same for pieces that merges made, if there are any


class Sweep(TypedDict):
    """What `sweep` returns: figures for each number of merges (a size), and the suggested number.

    The suggestion is the largest size at which at most 5% of the distinct pieces are rare, or None
    if every size has more.
    """

    sizes: list[Size]
    suggested: int | None
    # True if every size had too many rare pieces, so only pieces that merges made were judged.
    merged_only: bool


def sweep(
    words: Words,
    codes: CodesOrTokenizer,
    sizes: Iterable[int] = (),
    *,
    glossaries: Iterable[str] = (),
    protect: Source | None = None,
    workers: int | None = None,
) -> Sweep:
    """Measure a text at each number of merges in `sizes`, and suggest one.

    By default there are eight sizes: all the merges, half of them, and so on.
    """
    model = model_of(codes, glossaries=glossaries, protect=protect)
    to_segment, words = count_to_measure(words, model.spelling, workers)
    warn_if_segmented(words)
    measured = _measure(to_segment, words.total(), model, sizes, workers)
    suggested = suggest({size["merges"]: size["rare_share"] for size in measured})
    merged_only = suggested is None
    # Rare single characters can put every size over the limit, so try again without them.
    if merged_only:
        suggested = suggest({size["merges"]: size["merged_rare_share"] for size in measured})
    return Sweep(sizes=measured, suggested=suggested, merged_only=merged_only)


def _measure(
    words: Counts, total: int, model: Model, sizes: Iterable[int], workers: int | None
) -> list[Size]:
    """Return the figures for each size, from the smallest. `total` is the number of words.

    Fewer merges only stop the same process earlier. So the words are segmented once, at the largest
    size, and each smaller size only has to cut the distinct pieces of that one.
    """
    codes = model.merges
    wanted = set(sizes) or {len(codes) // 2**halvings for halvings in range(8)}
    if min(wanted) < 0:
        raise ArgumentError("a number of merges cannot be negative")
    if max(wanted) > len(codes):
        warn(f"the codes have only {len(codes)} merges, so larger sizes are taken as that")
    *smaller, largest = sorted({min(size, len(codes)) for size in wanted})

    stages = kernels.Sequence([*token_stages(model), codes.first(largest).stage()])
    pieces = words.recount(stages.rewrite, workers)
    unused = _unused_character(bytes(codes) + words.lines()).encode()
    write = kernels.SeparatorWriter(unused).rewrite
    kept_whole = {write(piece) for piece in pieces.words() if Marked.parse(piece).kept}

    def is_merged(piece: bytes) -> bool:
        """Tell whether merges made the piece: it has several characters and was not kept whole."""
        return len(piece.replace(unused, b"").decode()) > 1 and piece not in kept_whole

    def measure(merges: int) -> Size:
        def cut(lines: bytes) -> bytes:
            # Each piece is merged again, as if it were a token. But the last letter of an inner
            # piece must not be taken for a word's end. So a character that never merges, here `+`,
            # is put after it and then removed: `low|` becomes `low+`, `lo| w| +`, and `lo| w|`.
            merged = codes.first(merges).stage().rewrite(lines.replace(CUT, unused))
            return merged.replace(b" " + unused, b"")

        smaller_pieces = pieces if merges == largest else pieces.recount(cut, workers)
        written = smaller_pieces.recount(write, workers)
        counts = written.frequencies()
        of_merged = list(compress(counts, map(is_merged, written.words())))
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
    """Return the share of the pieces that are rare, given how often each occurs."""
    rare = [count for count in counts if count < ENOUGH]
    return len(rare) / len(counts)


def suggest(rare_shares: Mapping[int, float | None]) -> int | None:
    """Return the largest number of merges at which few enough pieces are rare, or None."""
    passing = (size for size, rare in rare_shares.items() if rare is not None and rare <= MOST_RARE)
    return max(passing, default=None)


def _unused_character(text: bytes) -> str:
    """Return a character that the text lacks, searching down from the end of Unicode."""
    last_surrogate = 0xDFFF  # UTF-8 cannot hold surrogates
    candidates = map(chr, range(sys.maxunicode, last_surrogate, -1))
    return next(character for character in candidates if character.encode() not in text)
