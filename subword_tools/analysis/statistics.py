"""Measures a corpus: how many words it has, how rare they are, and which held-out ones it lacks."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import accumulate
from typing import TypedDict

from subword_tools.errors import BpeError
from subword_tools.files.reading.inputs import each_file
from subword_tools.learning.counting import Texts, Words, counted, each_counted, without_gaps
from subword_tools.model.counts import Counts, add_up, counts_from_lines
from subword_tools.model.mix_ups import warn_if_segmented
from subword_tools.model.vocabulary import Vocabulary, vocabulary_with
from subword_tools.segment.segmenter import Segmenter
from subword_tools.spelling import PLAIN, Spelling

_CURVE_POINTS = 500  # evenly spaced on a log scale


class HeldOut(TypedDict):
    """The size of a test text, and its words that the training text lacks (oov: out of vocabulary).

    `tokens` counts words with every repeat, and `types` counts distinct words.
    """

    tokens: int
    types: int
    oov_tokens: int
    oov_types: int
    oov: Vocabulary


class Statistics(TypedDict, total=False):
    """The figures for the words of a text. Under "pieces" stand the same figures for its pieces."""

    tokens: int  # words, with every repeat
    types: int  # distinct words
    hapaxes: int  # words that occur once
    coverage: dict[int, float]  # for each N, the share of the text that the top N words make up
    most_frequent: list[tuple[str, int]]
    curve: list[tuple[int, int, float]]  # some ranks, each with its count and the coverage so far
    test: HeldOut
    pieces_per_word: float
    pieces: Statistics
    name: str  # of one file
    length_ratio: float  # of one file's pieces, to those of the file that has the fewest
    files: list[Statistics]


def statistics(
    words: Words,
    *,
    test: Words | None = None,
    segmenter: Segmenter | None = None,
    top: Iterable[int] = (50000,),
    most_frequent: int = 10,
    workers: int | None = None,
) -> Statistics:
    """Count a text's words, its distinct and rare words, and the words of `test` that it lacks.

    With a segmenter, the same figures are also given for the pieces.
    """
    spelling = _spelling_of(segmenter)
    train, train_words = count_to_measure(words, spelling, workers)
    held_out = None
    held_out_words = None
    if test is not None:
        held_out, held_out_words = count_to_measure(test, spelling, workers)
    top = list(top)
    figures = _figures(train_words, held_out_words, top, most_frequent)
    if segmenter:
        warn_if_segmented(train, spelling.separator_bytes)
        pieces = _figures(
            segmenter.core.count_pieces(train, workers),
            None if held_out is None else segmenter.core.count_pieces(held_out, workers),
            top,
            most_frequent,
        )
        pieces["pieces_per_word"] = share(pieces["tokens"], figures["tokens"])
        figures["pieces"] = pieces
    return figures


def statistics_per_file(
    texts: Texts,
    *,
    test: Words | None = None,
    segmenter: Segmenter | None = None,
    top: Iterable[int] = (50000,),
    most_frequent: int = 10,
    workers: int | None = None,
) -> Statistics:
    """Return the `statistics` of the texts together, with those of each one under "files"."""
    spelling = _spelling_of(segmenter)
    measure = partial(
        statistics,
        test=None if test is None else counted(test, spelling, workers),
        segmenter=segmenter,
        top=list(top),
        most_frequent=most_frequent,
        workers=workers,
    )
    files: list[Statistics] = []

    def measured(words: Counts) -> Counts:
        """Record one file's figures and pass its counts on, so that they need not all be held."""
        files.append({"name": words.name, **measure(words)})
        return words

    if not callable(texts):
        texts = each_file(texts, "texts")
    together = measure(add_up(map(measured, each_counted(texts, spelling, workers))))
    if segmenter:
        fewest = min(file["pieces"]["tokens"] for file in files)
        for file in files:
            file["pieces"]["length_ratio"] = share(file["pieces"]["tokens"], fewest)
    together["files"] = files
    return together


def _spelling_of(segmenter: Segmenter | None) -> Spelling:
    """Return the rules by which the segmenter writes pieces, or the classic `@@` ones for None."""
    return segmenter.core.model.spelling if segmenter else PLAIN


def count_to_measure(text: Words, spelling: Spelling, workers: int | None) -> tuple[Counts, Counts]:
    """Count a text's words, and return two forms of the counts: one to segment, one to report.

    They differ only for raw text, where the first also records unusual white space, since that
    needs pieces too. A text with no words is an error.
    """
    to_segment = counted(text, spelling, workers)
    words = without_gaps(to_segment, spelling)
    if not words:
        raise BpeError(f"{words.name}: no words to measure; check that the input is not empty")
    return to_segment, words


class Distribution:
    """The counts of a vocabulary by rank, where the most frequent word has rank 1.

    Millions of words share a few thousand counts, so each run of equal counts is held once: its
    count, its last rank, and how many tokens it and the runs before it cover.
    """

    def __init__(self, words: Counts) -> None:
        self._words_with = Counter(words.frequencies())
        runs = sorted(self._words_with.items(), reverse=True)
        self._counts = [0, *(count for count, _ in runs)]
        self._last_ranks = [0, *accumulate(size for _, size in runs)]
        self._covered = [0, *accumulate(count * size for count, size in runs)]
        self.tokens = self._covered[-1]
        self.types = self._last_ranks[-1]
        self.hapaxes = self._words_with[1]

    def count_at(self, rank: int) -> int:
        """Return how often the word of this rank occurs."""
        return self._counts[bisect_left(self._last_ranks, rank)]

    def coverage(self, top: int) -> float:
        """Return the share of the text that the `top` most frequent words make up."""
        top = min(top, self.types)
        run = bisect_left(self._last_ranks, top)
        left_out = (self._last_ranks[run] - top) * self._counts[run]
        return share(self._covered[run] - left_out, self.tokens)


def share(part: int, whole: int) -> float:
    """Return `part / whole`, or 0 if the whole is 0."""
    return part / whole if whole else 0.0


def out_of_vocabulary(test: Counts, train: Counts) -> Counts:
    """Return the words of `test` that `train` lacks, with their counts."""
    # Words stay in order of first appearance, so those that only the test has come last.
    both = add_up([train, test])
    lines, frequencies = both.kernel.words_and_counts(len(train))
    return counts_from_lines("<counts>", lines, frequencies)


def _figures(
    train: Counts, test: Counts | None, tops: Sequence[int], most_frequent: int
) -> Statistics:
    """Return the figures for one set of counts, which may be of words or of pieces."""
    counts = Distribution(train)
    ranks = sorted({round(counts.types ** (i / _CURVE_POINTS)) for i in range(_CURVE_POINTS + 1)})
    figures = Statistics(
        tokens=counts.tokens,
        types=counts.types,
        hapaxes=counts.hapaxes,
        coverage={top: counts.coverage(top) for top in tops},
        most_frequent=vocabulary_with(train).most_common(most_frequent),
        curve=[(rank, counts.count_at(rank), counts.coverage(rank)) for rank in ranks],
    )
    if test is not None:
        unknown = out_of_vocabulary(test, train)
        figures["test"] = HeldOut(
            tokens=test.total(),
            types=len(test),
            oov_tokens=unknown.total(),
            oov_types=len(unknown),
            oov=vocabulary_with(unknown),
        )
    return figures
