"""Segments tokens one by one, in Python. Unlike a word of text, a token may hold any character."""

from __future__ import annotations

import random
from collections.abc import Container, Mapping

from subword_tools.engine.marks import END_OF_WORD, Marked
from subword_tools.engine.python.drawing_merger import DrawingMerger
from subword_tools.model.codes import Pair, merge_lines_of
from subword_tools.segment.glossaries import isolate_glossaries
from subword_tools.segment.settings import Settings
from subword_tools.segment.vocabulary_filter import VocabularyFilter


class TokenSegmenter:
    def __init__(self, settings: Settings) -> None:
        self.settings, codes = settings, settings.codes
        self.merges = DrawingMerger(merge_lines_of(codes), codes.version == "0.1", random)
        self.filter = None
        if settings.known:
            self.filter = VocabularyFilter.of(settings.codes, settings.known, settings.separator)

    def pieces(self, word: str, dropout: float) -> list[str]:
        parts = isolate_glossaries(self.settings.glossaries, word)
        tokens = Marked(word.encode()).into_tokens(parts)
        pieces = [piece for token in tokens for piece in self.merges.cut(token, dropout)]
        if self.filter:
            pieces = [part for piece in pieces for part in self.filter.split(piece)]
        return [piece.written(self.settings.separator).decode() for piece in pieces]


def filtered(
    pieces: list[str], made_from: Mapping[str, Pair], known: Container[str], separator: str
) -> list[str]:
    """The vocabulary filter on one word's pieces, with the caller's own tables."""
    tables = _MadeFrom(made_from, ""), _MadeFrom(made_from, END_OF_WORD), _Known(known)
    split = VocabularyFilter(*tables, separator.encode()).split
    marked = Marked(b"").into_pieces([piece.encode() for piece in pieces])
    return [part.text.decode() for piece in marked for part in split(piece)]


class _Known:
    """This and the next are views. To copy a table for each word would be far too slow."""

    def __init__(self, pieces: Container[str]) -> None:
        self.pieces = pieces

    def __contains__(self, piece: object) -> bool:
        return isinstance(piece, bytes) and piece.decode() in self.pieces


class _MadeFrom:
    def __init__(self, merges: Mapping[str, Pair], ending: str) -> None:
        self.merges, self.ending = merges, ending

    def __contains__(self, piece: bytes) -> bool:
        merge = self.merges.get(piece.decode() + self.ending)
        return merge is not None and merge[1].endswith(self.ending)

    def __getitem__(self, piece: bytes) -> tuple[bytes, bytes]:
        left, right = self.merges[piece.decode() + self.ending]
        return left.encode(), right.removesuffix(self.ending).encode()
