"""Which pieces an export lists: those that were counted, less the rare ones, and then additions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from subword_tools.model.alphabet import uncovered_characters
from subword_tools.model.codes import Codes
from subword_tools.model.vocabulary import Vocabulary
from subword_tools.segment.byte_fallback import byte_pieces
from subword_tools.segment.raw_vocabulary import (
    complete_vocabulary,
    fixed_pieces,
    staying_whole,
    text_of_piece,
)
from subword_tools.toolkits.vocabulary_files import Counts


class Selection(NamedTuple):
    codes: Codes | None
    separator: str
    protected: Sequence[str]
    complete: bool
    byte_fallback: bool
    character_coverage: float
    min_count: int

    @property
    def raw(self) -> bool:
        return self.codes is not None and self.codes.raw

    def apply(self, counts: Counts) -> Counts:
        """Each addition counts once."""
        texts = dict(self._texts(counts))
        uncovered = self._uncovered(counts, texts)
        kept = {
            piece: count
            for piece, count in counts.items()
            if count >= self.min_count and uncovered.isdisjoint(texts.get(piece, ""))
        }
        added = self._additions([texts[piece] for piece in kept if piece in texts])
        return kept | {piece: counts.get(piece, 1) for piece in added if piece not in kept}

    def _texts(self, counts: Counts) -> Iterator[tuple[str, str]]:
        """Each piece that adds to the alphabet, with its characters."""
        separator = self.separator
        others = {*self._protected(), *(byte_pieces(separator) if self.byte_fallback else [])}
        for piece in counts:
            bare = piece.removesuffix(separator) or piece
            if bare not in others:
                yield piece, text_of_piece(piece, separator) if self.raw else bare

    def _uncovered(self, counts: Counts, texts: dict[str, str]) -> set[str]:
        if self.character_coverage == 1:
            return set()
        merging: Counter[str] = Counter()  # as in learning, escapes are left out of the shares
        for piece, text in texts.items():
            if text and not (self.raw and "<U+" in piece):
                merging[text] += counts[piece]
        return uncovered_characters(Vocabulary(merging), self.character_coverage)

    def _additions(self, alphabet: list[str]) -> list[str]:
        codes, separator = self.codes, self.separator
        added = self._protected()
        if codes is not None and self.complete:
            added += complete_vocabulary(alphabet, codes, separator, self.protected).pieces
        elif codes is not None and codes.raw and self.byte_fallback:  # bytes cannot spell these
            added += fixed_pieces(separator, codes.fold_case)
        return added + (byte_pieces(separator) if self.byte_fallback else [])

    def _protected(self) -> list[str]:
        return staying_whole(self.protected, self.separator, self.raw)
