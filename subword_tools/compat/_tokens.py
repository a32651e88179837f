"""Splits single words into pieces, in Python, for callers that hand over words and not lines."""

import random
from collections.abc import Container, Mapping

from subword_tools.engine.marks import END_OF_WORD, Marked, Pair
from subword_tools.engine.python.drawing_merger import DrawingMerger
from subword_tools.model.merges import Merges
from subword_tools.model.model import Model
from subword_tools.segment.glossaries import isolate_glossaries
from subword_tools.segment.vocabulary_filter import VocabularyFilter, halves_in


class TokenSegmenter:
    """Splits a word into pieces even if it holds white space, at which a `Segmenter` would cut."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.separator = model.spelling.separator_bytes
        self.merges = DrawingMerger(model.merges.lines, model.merges.end_stands_alone, random)
        self.filter = None
        if model.known:
            self.filter = VocabularyFilter(halves_in(model.merges), model.known, self.separator)

    def pieces(self, word: str, dropout: float) -> list[str]:
        """Return the pieces of one word, with the separator after each but the last."""
        parts = isolate_glossaries(self.model.glossaries, word)
        tokens = Marked(word.encode()).into_tokens(parts)
        pieces = [piece for token in tokens for piece in self.merges.cut(token, dropout)]
        if self.filter:
            pieces = [part for piece in pieces for part in self.filter.split(piece)]
        return [piece.written(self.separator).decode() for piece in pieces]


def split_until_known(
    pieces: list[str], made_from: Mapping[str, Pair], known: Container[str], separator: str
) -> list[str]:
    """Split one word's pieces until they are `known`, by undoing the merges in `made_from`.

    Copying the caller's tables for each word would be far too slow, so the filter is given only the
    merges that built these pieces, and what is known of their parts.
    """
    lines = b""
    known_parts = set()
    waiting = [*pieces, pieces[-1] + END_OF_WORD]
    while waiting:
        symbol = waiting.pop()
        spellings = (symbol, symbol + separator, symbol.removesuffix(END_OF_WORD))
        known_parts |= {each.encode() for each in spellings if each in known}
        if symbol in made_from:
            lines += " ".join(made_from[symbol]).encode() + b"\n"
            waiting += made_from[symbol]
    vocabulary_filter = VocabularyFilter(halves_in(Merges(lines)), known_parts, separator.encode())
    marked = Marked(b"").into_pieces([piece.encode() for piece in pieces])
    return [part.text.decode() for piece in marked for part in vocabulary_filter.split(piece)]
