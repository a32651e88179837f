"""Segments tokens one by one, in Python. Unlike a word of text, a token may hold any character."""

from __future__ import annotations

import random
from collections.abc import Container, Mapping

from subword_tools.engine.marks import END_OF_WORD, Marked, Pair
from subword_tools.engine.python.drawing_merger import DrawingMerger
from subword_tools.model.model import Model
from subword_tools.segment.glossaries import isolate_glossaries
from subword_tools.segment.vocabulary_filter import VocabularyFilter


class TokenSegmenter:
    """Segments tokens that hold white space, which the pipeline would read as several words."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.separator = model.spelling.separator_bytes
        self.merges = DrawingMerger(model.merges.lines, model.merges.end_stands_alone, random)
        self.filter = None
        if model.known:
            self.filter = VocabularyFilter.of(model.merges, model.known, self.separator)

    def pieces(self, word: str, dropout: float) -> list[str]:
        """Return the pieces of one word, with the separator after each but the last."""
        parts = isolate_glossaries(self.model.glossaries, word)
        tokens = Marked(word.encode()).into_tokens(parts)
        pieces = [piece for token in tokens for piece in self.merges.cut(token, dropout)]
        if self.filter:
            pieces = [part for piece in pieces for part in self.filter.split(piece)]
        return [piece.written(self.separator).decode() for piece in pieces]


def filtered(
    pieces: list[str], made_from: Mapping[str, Pair], known: Container[str], separator: str
) -> list[str]:
    """Split one word's pieces until they are `known`, by undoing the merges in `made_from`."""
    vocabulary_filter = VocabularyFilter(
        _MadeFrom(made_from, ending=""),
        _MadeFrom(made_from, ending=END_OF_WORD),
        _Known(known),
        separator.encode(),
    )
    marked = Marked(b"").into_pieces([piece.encode() for piece in pieces])
    return [part.text.decode() for piece in marked for part in vocabulary_filter.split(piece)]


class _Known:
    """A view of the caller's vocabulary, in which the filter can look up pieces as bytes.

    It is a view because a copy for each word would be far too slow.
    """

    def __init__(self, pieces: Container[str]) -> None:
        self.pieces = pieces

    def __contains__(self, piece: object) -> bool:
        return isinstance(piece, bytes) and piece.decode() in self.pieces


class _MadeFrom:
    """A view of the caller's merges, which gives the two parts that a piece was made from.

    `ending` is `END_OF_WORD` for the pieces that end a word, and empty for the others.
    """

    def __init__(self, merges: Mapping[str, Pair], ending: str) -> None:
        self.merges = merges
        self.ending = ending

    def __contains__(self, piece: bytes) -> bool:
        merge = self.merges.get(piece.decode() + self.ending)
        if merge is None:
            return False
        _, right = merge
        return right.endswith(self.ending)

    def __getitem__(self, piece: bytes) -> tuple[bytes, bytes]:
        left, right = self.merges[piece.decode() + self.ending]
        return left.encode(), right.removesuffix(self.ending).encode()
