"""Rewrites text word by word: from a table of replacements, or by segmenting."""

import re
from collections.abc import Callable
from functools import lru_cache

from subword_tools.engine.marks import CUT, KEEP
from subword_tools.engine.python.dropout import Dropout
from subword_tools.engine.python.merging import (
    first_symbols,
    merge_in_rounds,
    rank_merges,
    to_pieces,
)

_FIRST_TO_LAST_WORD = re.compile(rb"[^ \r\n](?:[^\r\n]*[^ \r\n])?")
_CACHED_WORDS = 1 << 19


def rewrite_words(text: bytes, rewrite: Callable[[bytes], bytes]) -> bytes:
    """Spaces between two words collapse to one; any other gap stays.

    A word that is rewritten as nothing takes one gap with it.
    """

    def rewrite_all(words: re.Match[bytes]) -> bytes:
        return b" ".join(filter(None, map(rewrite, filter(None, words[0].split(b" ")))))

    return _FIRST_TO_LAST_WORD.sub(rewrite_all, text)


class Replacements:
    def __init__(self) -> None:
        self.table: dict[bytes, bytes] = {}

    def add(self, table: dict[bytes, bytes]) -> None:
        """Take replacements for words that have none yet."""
        self.table.update(table)

    def replace(self, word: bytes) -> bytes:
        return self.table.get(word, word)

    def rewrite(self, text: bytes) -> bytes:
        return rewrite_words(text, self.replace)


class Model:
    """Each line of `merges` is `left right`. In version 0.1, </w> starts as a symbol of its own."""

    def __init__(self, merges: bytes, end_stands_alone: bool) -> None:
        lines = (line.partition(" ") for line in merges.decode().split("\n")[:-1])
        self.ranks = rank_merges((left, right) for left, _, right in lines)
        self.end_stands_alone = end_stands_alone

    def pieces(self, word: bytes, hides: Callable[[], bool] | None) -> list[bytes]:
        symbols = first_symbols(word.decode(), self.end_stands_alone)
        return [piece.encode() for piece in to_pieces(merge_in_rounds(symbols, self.ranks, hides))]


class Worker:
    """Segments blocks for one thread at a time.

    `joint` goes between a word's pieces. `inner` and `last` replace pieces before and at its end.
    """

    def __init__(self, model: Model, joint: bytes, inner: Replacements, last: Replacements) -> None:
        self.model, self.joint, self.inner, self.last = model, joint, inner, last
        self.cached = lru_cache(_CACHED_WORDS)(self._segment_word)

    def segment(self, text: bytes, first_line: int, dropout: float, seed: int) -> bytes:
        if not dropout:
            return rewrite_words(text, self.cached)
        lines = enumerate(text.split(b"\n"), first_line)
        return b"\n".join(self._segment_line(line, Dropout(dropout, seed, n)) for n, line in lines)

    def _segment_line(self, line: bytes, dropout: Dropout) -> bytes:
        return rewrite_words(line, lambda word: self._segment_word(word, dropout.hides))

    def _segment_word(self, word: bytes, hides: Callable[[], bool] | None = None) -> bytes:
        pieces = []
        for part in word.split(CUT):
            if part.startswith(KEEP):
                pieces.append(part[1:])
            else:
                *inner, last = self.model.pieces(part, hides)
                pieces += [*map(self.inner.replace, inner), self.last.replace(last)]
        return self.joint.join(pieces)
