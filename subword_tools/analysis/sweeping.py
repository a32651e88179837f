"""Measures a text under the first N merges, for several N, to help choose a vocabulary size."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Sequence
from itertools import compress
from operator import itemgetter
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
_ROUND = 100  # a size that is searched for is a multiple of this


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

    The suggestion is the largest size at which at most 5% of the distinct pieces are rare, leaving
    single characters aside if need be. It is None if every size has more.
    """

    sizes: list[Size]
    suggested: int | None
    # True if rare characters broke the rule, so that only the pieces that merges made were judged.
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

    By default there are eight sizes: all the merges, half of them, and so on. One more is added if
    the best size lies well between two of those.
    """
    model = model_of(codes, glossaries=glossaries, protect=protect)
    to_segment, words = count_to_measure(words, model.spelling, workers)
    warn_if_segmented(words)
    sizes = set(sizes)
    most = len(model.merges)
    wanted = sizes or {most // 2**halvings for halvings in range(8)}
    if min(wanted) < 0:
        raise ArgumentError("a number of merges cannot be negative")
    if max(wanted) > most:
        warn(f"the codes have only {most} merges, so larger sizes are taken as that")
    wanted = {min(size, most) for size in wanted}
    measure = _measurer(to_segment, words.total(), model, max(wanted), workers)
    measured = list(map(measure, sorted(wanted)))

    best = max(filter(passes, measured), key=itemgetter("merges"), default=None)
    if best and not sizes and best is not measured[-1]:
        # Halving is coarse, and the limit lies somewhere before the next size.
        closer = _last_passing(measure, best, measured[measured.index(best) + 1]["merges"])
        if closer is not best:
            measured.insert(measured.index(best) + 1, closer)
            best = closer
    merged_only = best is None or best["rare_share"] > MOST_RARE
    return Sweep(
        sizes=measured, suggested=best["merges"] if best else None, merged_only=merged_only
    )


def passes(size: Size) -> bool:
    """Tell whether few enough pieces are rare, of all pieces or of those that merges made.

    Rare characters are rare at every size, so they say nothing about the number of merges.
    """
    merged = size["merged_rare_share"]
    return size["rare_share"] <= MOST_RARE or (merged is not None and merged <= MOST_RARE)


def _last_passing(measure: Callable[[int], Size], passing: Size, failing: int) -> Size:
    """Search between two sizes, in whole hundreds, for the largest that passes."""
    while failing - passing["merges"] > max(failing // 16, 2 * _ROUND):
        between = measure((passing["merges"] + failing) // 2 // _ROUND * _ROUND)
        if passes(between):
            passing = between
        else:
            failing = between["merges"]
    return passing


def _measurer(
    words: Counts, total: int, model: Model, largest: int, workers: int | None
) -> Callable[[int], Size]:
    """Return a function that measures any size up to the largest. `total` is the number of words.

    Fewer merges only stop the same process earlier. So the words are segmented once, at the largest
    size, and each smaller size only has to cut the distinct pieces of that one.
    """
    codes = model.merges
    stages = kernels.Sequence([*token_stages(model), codes.first(largest).stage()])
    pieces = words.recount(stages.rewrite, workers)
    unused = _unused_character(bytes(codes) + words.lines()).encode()
    # With a separator, `low@@` and `low` are two pieces. Without one, they are the same.
    write = kernels.SeparatorWriter(unused if model.spelling.separator else b"").rewrite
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

    return measure


def _rare_share(counts: Sequence[int]) -> float:
    """Return the share of the pieces that are rare, given how often each occurs."""
    rare = [count for count in counts if count < ENOUGH]
    return len(rare) / len(counts)


def _unused_character(text: bytes) -> str:
    """Return a character that the text lacks, searching down from the end of Unicode."""
    last_surrogate = 0xDFFF  # UTF-8 cannot hold surrogates
    candidates = map(chr, range(sys.maxunicode, last_surrogate, -1))
    return next(character for character in candidates if character.encode() not in text)
