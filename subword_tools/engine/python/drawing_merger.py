"""Dropout with the draws of subword-nmt, so that a seed gives the pieces that it gives there.

Our own dropout draws only for the pairs that matter, from a generator for each line. subword-nmt
draws for every pair in every round, from one stream, so this is slower and keeps to one thread.
"""

from collections.abc import Callable, Mapping
from itertools import pairwise

from subword_tools.engine.marks import Marked, join_marked
from subword_tools.engine.python.dropout import NO_DROPOUT, Dropout
from subword_tools.engine.python.merger import Merger
from subword_tools.engine.python.merging import Pair, first_symbols, to_pieces
from subword_tools.engine.python.text import rewrite_words


class DrawingMerger(Merger):
    """`generator` is anything with a `random()`, such as the module `random`."""

    def __init__(self, merges: bytes, end_stands_alone: bool, generator: object) -> None:
        super().__init__(merges, end_stands_alone)
        self.generator = generator

    def rewrite(self, text: bytes, dropout: Dropout = NO_DROPOUT) -> bytes:
        return rewrite_words(
            text, lambda word: join_marked(self.cut(Marked.parse(word), dropout[0]))
        )

    def cut(self, token: Marked, probability: float) -> list[Marked]:
        text = token.text.decode()
        if not token.may_split or len(text) == 1:  # one character takes no draw
            return [token]
        draw: Callable[[], float] = self.generator.random  # type: ignore[attr-defined]
        symbols = first_symbols(text, self.end_stands_alone)
        pieces = to_pieces(merge_drawing(symbols, self.ranks, probability, draw))
        return token.into_pieces([piece.encode() for piece in pieces])


def merge_drawing(
    symbols: list[str], ranks: Mapping[Pair, int], probability: float, draw: Callable[[], float]
) -> list[str]:
    while visible := [
        (ranks[pair], i)
        for i, pair in enumerate(pairwise(symbols))
        if (not probability or draw() > probability) and pair in ranks
    ]:
        best, _ = min(visible)
        for rank, i in visible:
            if rank == best and symbols[i]:  # in `z z z`, the first merge empties the second
                symbols[i : i + 2] = symbols[i] + symbols[i + 1], ""
        symbols = [symbol for symbol in symbols if symbol]
    return symbols
