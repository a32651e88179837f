"""Splits single words into pieces, in Python, for callers that hand over words and not lines."""

import random
from collections.abc import Container, Mapping

from subword_tools.engine.marks import Marked, Pair
from subword_tools.engine.python.drawing_merger import DrawingMerger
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
            self.filter = VocabularyFilter(
                halves_in(model.merges), model.known.__contains__, self.separator
            )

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
    """Split one word's pieces until they are `known`, by undoing the merges in `made_from`."""

    def halves_of(piece: bytes, ending: bytes) -> tuple[bytes, bytes] | None:
        halves = made_from.get((piece + ending).decode())
        if halves is None or not halves[1].endswith(ending.decode()):
            return None
        return halves[0].encode(), halves[1].encode().removesuffix(ending)

    vocabulary_filter = VocabularyFilter(
        halves_of, lambda piece: piece.decode() in known, separator.encode()
    )
    marked = Marked(b"").into_pieces([piece.encode() for piece in pieces])
    return [part.text.decode() for piece in marked for part in vocabulary_filter.split(piece)]
