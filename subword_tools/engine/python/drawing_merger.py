"""Dropout that uses random numbers as subword-nmt does, so that a seed gives the same pieces.

Our own dropout draws a number only for a pair that is next in line to merge, from a generator for
each line. subword-nmt draws for every pair in every round, from one generator, so this is slower
and keeps to one thread.
"""

from collections.abc import Callable, Mapping
from itertools import pairwise

from subword_tools.engine.draws import NO_DROPOUT, Draws
from subword_tools.engine.marks import Marked, Pair, join_marked
from subword_tools.engine.python.merger import Merger
from subword_tools.engine.python.merging import first_symbols, to_pieces
from subword_tools.engine.python.text import rewrite_words


class DrawingMerger(Merger):
    """Cuts tokens into pieces with dropout, and takes each draw from `generator`.

    The generator is anything with a `random()`, such as the module `random`.
    """

    def __init__(self, merges: bytes, end_stands_alone: bool, generator: object) -> None:
        super().__init__(merges, end_stands_alone)
        self.generator = generator

    def rewrite(self, text: bytes, dropout: Draws = NO_DROPOUT) -> bytes:
        """Cut each word into pieces, and skip merges at random with the probability of `dropout`.

        Its seed is ignored, as the random numbers come from this merger's own generator.
        """
        probability, _seed, _line = dropout

        def cut_marked(marked: bytes) -> bytes:
            return join_marked(self.cut(Marked.parse(marked), probability))

        return rewrite_words(text, cut_marked)

    def cut(self, token: Marked, probability: float) -> list[Marked]:
        """Return the pieces of one word, skipping each merge with this probability."""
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
    """Return a word's final symbols, after merging with dropout.

    In each round, every pair draws a random number, even a pair that has no merge. It may merge in
    that round only if the number is above `probability`. A probability of 0 takes no draws.
    """
    while True:
        visible = []  # the rank and the place of each pair that may merge in this round
        for i, pair in enumerate(pairwise(symbols)):
            is_shown = not probability or draw() > probability
            if is_shown and pair in ranks:
                visible.append((ranks[pair], i))
        if not visible:
            return symbols

        best, _ = min(visible)
        for rank, i in visible:
            if rank == best and symbols[i]:  # in `z z z`, the first merge empties the second
                symbols[i] += symbols[i + 1]
                symbols[i + 1] = ""
        symbols = [symbol for symbol in symbols if symbol]
