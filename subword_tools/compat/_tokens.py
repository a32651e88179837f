"""Segments tokens one by one, in Python. Unlike a word of text, a token may hold any character."""

from __future__ import annotations

import random

from subword_tools.engine.marks import Marked
from subword_tools.engine.python.drawing_merger import DrawingMerger
from subword_tools.model.codes import merge_lines_of
from subword_tools.segment.glossaries import isolate_glossaries
from subword_tools.segment.settings import Settings
from subword_tools.segment.vocabulary_filter import VocabularyFilter


class TokenSegmenter:
    def __init__(self, settings: Settings) -> None:
        self.settings, codes = settings, settings.codes
        self.merges = DrawingMerger(merge_lines_of(codes), codes.version == "0.1", random)
        self.filter = None
        if settings.known:
            self.filter = VocabularyFilter(settings.codes, settings.known, settings.separator)

    def pieces(self, word: str, dropout: float) -> list[str]:
        parts = isolate_glossaries(self.settings.glossaries, word)
        tokens = Marked(word.encode()).into_tokens(parts)
        pieces = [piece for token in tokens for piece in self.merges.cut(token, dropout)]
        if self.filter:
            pieces = [part for piece in pieces for part in self.filter.split(piece)]
        return [piece.written(self.settings.separator).decode() for piece in pieces]
