"""Chooses the pieces of an export: those that were counted, less the rare ones, plus additions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from subword_tools.model.alphabet import uncovered_characters
from subword_tools.model.complete_vocabulary import complete_vocabulary
from subword_tools.model.merges import Merges
from subword_tools.model.vocabulary import as_counts
from subword_tools.spelling import Spelling
from subword_tools.spelling.byte_fallback import byte_pieces


class Selection(NamedTuple):
    """The options of `export` that drop pieces, or add them."""

    spelling: Spelling
    protected: Sequence[str]
    complete_for: Merges | None  # add every piece that these merges can make
    character_coverage: float
    min_count: int

    def apply(self, counts: Mapping[str, int], kept: Sequence[str] = ()) -> list[str]:
        """Return the pieces to list, in order.

        The `kept` pieces already have ids, so they are listed however rare they are.
        """
        characters = self._characters_of(counts)
        uncovered = self._uncovered(counts, characters)
        chosen = [
            piece
            for piece, count in counts.items()
            if count >= self.min_count and uncovered.isdisjoint(characters.get(piece, ""))
        ]
        chosen += kept
        characters |= self._characters_of(kept)
        alphabet = [characters[piece] for piece in chosen if piece in characters]
        return list(dict.fromkeys(chosen + self._additions(alphabet)))

    def _characters_of(self, pieces: Iterable[str]) -> dict[str, str]:
        """Return the characters of each piece, other than protected strings and byte pieces."""
        no_text = {*self._protected(), *self._byte_pieces()}
        separator = self.spelling.separator
        return {
            piece: self.spelling.characters_of(piece)
            for piece in pieces
            if (piece.removesuffix(separator) or piece) not in no_text
        }

    def _uncovered(self, counts: Mapping[str, int], characters: dict[str, str]) -> set[str]:
        """Return the characters that fall outside the coverage. Escaped ones are not counted."""
        if self.character_coverage == 1:
            return set()
        texts: Counter[str] = Counter()
        for piece, text in characters.items():
            is_escape = self.spelling.is_exact and "<U+" in piece
            if text and not is_escape:
                texts[text] += counts[piece]
        return uncovered_characters(as_counts(texts), self.character_coverage)

    def _additions(self, alphabet: list[str]) -> list[str]:
        """Return the pieces that are listed whether or not they were counted."""
        added = self._protected()
        if self.complete_for is not None:
            complete = complete_vocabulary(
                self.spelling, alphabet, self.complete_for, self.protected
            )
            added += complete.pieces
        elif self.spelling.byte_fallback:
            added += self.spelling.fixed_pieces()
        return added + self._byte_pieces()

    def _protected(self) -> list[str]:
        return [string for string in self.protected if self.spelling.can_stay_whole(string)]

    def _byte_pieces(self) -> list[str]:
        return byte_pieces(self.spelling.separator) if self.spelling.byte_fallback else []
