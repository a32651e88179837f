"""Cuts each token of a text into pieces. How one token merges is in `merging.py`."""

from collections.abc import Callable
from functools import partial

from subword_tools.engine.marks import CUT, Marked
from subword_tools.engine.python.dropout import NO_DROPOUT, Draws, Dropout
from subword_tools.engine.python.merging import (
    first_symbols,
    merge_with_heap,
    rank_merges,
    to_pieces,
)
from subword_tools.engine.python.rewriting import Rewriter
from subword_tools.engine.python.text import rewrite_words


class Merger(Rewriter):
    """Each line of `merges` is `left right`. In version 0.1, </w> starts as a symbol of its own."""

    def __init__(self, merges: bytes, end_stands_alone: bool) -> None:
        lines = (line.partition(" ") for line in merges.decode().split("\n")[:-1])
        self.ranks = rank_merges((left, right) for left, _, right in lines)
        self.end_stands_alone = end_stands_alone

    def rewrite(self, text: bytes, dropout: Dropout = NO_DROPOUT) -> bytes:
        probability, seed, first_line = dropout
        if not probability:
            return rewrite_words(text, self._cut)
        return b"\n".join(
            rewrite_words(line, partial(self._cut, hides=Draws(probability, seed, number).hides))
            for number, line in enumerate(text.split(b"\n"), first_line)
        )

    def _cut(self, marked: bytes, hides: Callable[[], bool] | None = None) -> bytes:
        token = Marked.parse(marked)
        if not token.may_split:
            return marked
        symbols = first_symbols(token.text.decode(), self.end_stands_alone)
        pieces = to_pieces(merge_with_heap(symbols, self.ranks, hides))
        return token.before + (CUT + b" ").join(map(str.encode, pieces)) + token.after
