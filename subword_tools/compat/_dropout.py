"""Dropout with the draws of subword-nmt, so that a seed gives the pieces that it gives there.

Our own dropout draws only for the pairs that matter, from a generator for each line. subword-nmt
draws for every pair in every round, from one stream, so this is slower and keeps to one thread.
"""

from __future__ import annotations

import copy
import random
from collections.abc import Callable
from itertools import pairwise
from typing import Any

from subword_tools import Segmenter
from subword_tools.engine import python
from subword_tools.engine.python.merging import first_symbols, to_pieces
from subword_tools.engine.python.segmenter import rewrite_words
from subword_tools.inputs import Source
from subword_tools.outputs import Destination
from subword_tools.planning import Plan

Draw = Callable[[], float]


class _Model(python.Model):
    def pieces(self, word: bytes, hides: Callable[[], bool] | None) -> list[bytes]:
        text = word.decode()
        if not hides or len(text) == 1:  # one character takes no draw, even with a lone </w>
            return super().pieces(word, None)
        symbols = first_symbols(text, self.end_stands_alone)
        while visible := [
            (self.ranks[pair], i)
            for i, pair in enumerate(pairwise(symbols))
            if not hides() and pair in self.ranks
        ]:
            best, _ = min(visible)
            for rank, i in visible:
                if rank == best and symbols[i]:  # in `z z z`, the first merge empties the second
                    symbols[i : i + 2] = symbols[i] + symbols[i + 1], ""
            symbols = [symbol for symbol in symbols if symbol]
        return [piece.encode() for piece in to_pieces(symbols)]


class DrawingWorker(python.Worker):
    """Segments with those draws. `segment_word` even takes a word that holds a space, CR or LF."""

    def __init__(self, plan: Plan, joint: bytes, draw: Draw) -> None:
        inner, last = python.Replacements(), python.Replacements()
        plan.fill(inner, last, joint)
        super().__init__(_Model(plan.codes._body, plan.codes.version == "0.1"), joint, inner, last)
        self.draw = draw

    def segment(self, text: bytes, first_line: int, dropout: float, seed: int) -> bytes:
        return rewrite_words(text, lambda word: self.segment_word(word, dropout))

    def segment_word(self, word: bytes, dropout: float) -> bytes:
        return self._segment_word(word, (lambda: self.draw() <= dropout) if dropout else None)


def segment_file_drawing(
    segmenter: Segmenter, source: Source, destination: Destination, dropout: float, draw: Draw
) -> None:
    # One thread only ever takes one worker from the pool, so it will take ours.
    own = copy.copy(segmenter)
    own._idle_workers = [DrawingWorker(own._plan, own._plan.separator + b" ", draw)]
    Segmenter.segment_file(own, source, destination, dropout=dropout, workers=1)


class ScriptSegmenter(Segmenter):
    """Obeys a seed as the script `apply_bpe.py` does."""

    def segment_file(self, source: Source, destination: Destination, **options: Any) -> None:
        if options["dropout"] and options["seed"] is not None:
            draw = random.Random(options["seed"]).random
            segment_file_drawing(self, source, destination, options["dropout"], draw)
        else:
            super().segment_file(source, destination, **options)
