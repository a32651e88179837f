"""Dropout with the draws of subword-nmt, so that a seed gives the pieces that it gives there.

Our own dropout draws only for the pairs that matter, from a generator for each line. subword-nmt
draws for every pair in every round, from one stream, so this is slower and keeps to one thread.
"""

from __future__ import annotations

import random
from collections.abc import Callable
from itertools import pairwise
from typing import Any

from subword_tools import Segmenter
from subword_tools.engine import kernels
from subword_tools.engine.marks import Marked, join_marked
from subword_tools.engine.python.merging import first_symbols, rank_merges, to_pieces
from subword_tools.engine.python.text import rewrite_words
from subword_tools.files.driver import Rewritten, rewrite_file
from subword_tools.files.inputs import Source
from subword_tools.files.outputs import Destination
from subword_tools.model.codes import Codes
from subword_tools.segment.pipeline import Pipeline
from subword_tools.segment.segmenter import settings_of

Draw = Callable[[], float]


class DrawingMerges:
    def __init__(self, codes: Codes, draw: Draw) -> None:
        self.ranks, self.end_stands_alone = rank_merges(codes), codes.version == "0.1"
        self.draw = draw

    def cut(self, token: Marked, dropout: float) -> list[Marked]:
        text = token.text.decode()
        if not token.may_split or len(text) == 1:  # one character takes no draw
            return [token]
        symbols = first_symbols(text, self.end_stands_alone)
        while visible := [
            (self.ranks[pair], i)
            for i, pair in enumerate(pairwise(symbols))
            if (not dropout or self.draw() > dropout) and pair in self.ranks
        ]:
            best, _ = min(visible)
            for rank, i in visible:
                if rank == best and symbols[i]:  # in `z z z`, the first merge empties the second
                    symbols[i : i + 2] = symbols[i] + symbols[i + 1], ""
            symbols = [symbol for symbol in symbols if symbol]
        return token.into_pieces([piece.encode() for piece in to_pieces(symbols)])


def segment_file_drawing(
    segmenter: Segmenter, source: Source, destination: Destination, dropout: float, draw: Draw
) -> None:
    settings = settings_of(segmenter)
    merges = DrawingMerges(settings.codes, draw)

    def merge(text: bytes) -> bytes:
        return rewrite_words(
            text, lambda word: join_marked(merges.cut(Marked.parse(word), dropout))
        )

    pipeline = Pipeline(settings, kernels.Function(merge))
    rewrite_file(
        source, destination, lambda block: Rewritten(pipeline.run(block.data, dropout)), workers=1
    )


class ScriptSegmenter(Segmenter):
    """Obeys a seed as the script `apply_bpe.py` does."""

    def segment_file(self, source: Source, destination: Destination, **options: Any) -> None:
        if options["dropout"] and options["seed"] is not None:
            draw = random.Random(options["seed"]).random
            segment_file_drawing(self, source, destination, options["dropout"], draw)
        else:
            super().segment_file(source, destination, **options)
