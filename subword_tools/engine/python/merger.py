"""Applies the merges to each word of a text. How one word merges is in `merging.py`."""

from collections.abc import Callable
from functools import partial

from subword_tools.engine.draws import NO_DROPOUT, Draws
from subword_tools.engine.marks import CUT, Marked
from subword_tools.engine.python.dropout_generator import DropoutGenerator
from subword_tools.engine.python.merging import (
    first_symbols,
    merge_with_heap,
    rank_merges,
    to_pieces,
)
from subword_tools.engine.python.rewriting import Rewriter
from subword_tools.engine.python.text import rewrite_words


class Merger(Rewriter):
    """Applies merges to each token of a text.

    Each line of `merges` is `left right`. `end_stands_alone` is for codes of version 0.1, in which
    </w> starts as a symbol of its own.
    """

    def __init__(self, merges: bytes, end_stands_alone: bool) -> None:
        pairs = []
        for line in merges.decode().split("\n")[:-1]:  # nothing follows the last LF
            left, _, right = line.partition(" ")
            pairs.append((left, right))
        self.ranks = rank_merges(pairs)
        self.end_stands_alone = end_stands_alone

    def rewrite(self, text: bytes, dropout: Draws = NO_DROPOUT) -> bytes:
        """Cut each token into its pieces. With dropout, each line has a generator of its own."""
        probability, seed, first_line = dropout
        if not probability:
            return rewrite_words(text, self._cut)
        lines = []
        for number, line in enumerate(text.split(b"\n"), first_line):
            generator = DropoutGenerator(probability, seed, number)
            lines.append(rewrite_words(line, partial(self._cut, hides=generator.hides)))
        return b"\n".join(lines)

    def _cut(self, marked: bytes, hides: Callable[[], bool] | None = None) -> bytes:
        """Apply the merges to one word. Return its pieces, with a marker byte at each cut."""
        token = Marked.parse(marked)
        if not token.may_split:
            return marked
        symbols = first_symbols(token.text.decode(), self.end_stands_alone)
        pieces = to_pieces(merge_with_heap(symbols, self.ranks, hides))
        joined = (CUT + b" ").join(map(str.encode, pieces))
        return token.before + joined + token.after
