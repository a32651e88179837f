"""Chooses the pieces of an export: those that were counted, less the rare ones, plus additions."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from subword_tools.errors import BpeError
from subword_tools.model.complete_vocabulary import complete_vocabulary, uncovered_characters
from subword_tools.model.id_table import IdTable
from subword_tools.model.model import Model
from subword_tools.model.vocabulary import as_counts
from subword_tools.spelling.byte_fallback import byte_pieces


class Selection(NamedTuple):
    """Decides which pieces an exported vocabulary lists, from the options of `export`."""

    model: Model
    complete: bool  # add every piece that the model's merges can make
    character_coverage: float
    min_count: int

    @property
    def drops_pieces(self) -> bool:
        """True if rare pieces, or those with a rare character, are to be left out."""
        return bool(self.min_count) or self.character_coverage < 1

    def apply(self, counts: Mapping[str, int], table: IdTable | None) -> list[str]:
        """Return the pieces to list, in order. Those that have an id in the table always stay."""
        model = self.model
        spelling = model.spelling
        all_bytes = byte_pieces(spelling.separator) if spelling.byte_fallback else []
        characters = self._characters_of(counts, all_bytes)
        uncovered = self._uncovered(counts, characters)
        chosen = [
            piece
            for piece, count in counts.items()
            if count >= self.min_count and uncovered.isdisjoint(characters.get(piece, ""))
        ]
        if table is not None:
            specials = set(table.special_ids.values())
            kept = [piece for piece, number in table.ids.items() if number not in specials]
            chosen += kept
            characters |= self._characters_of(kept, all_bytes)

        added: Iterable[str] = spelling.fixed_pieces() if spelling.byte_fallback else []
        if self.complete:
            alphabet = [characters[piece] for piece in chosen if piece in characters]
            added = complete_vocabulary(spelling, alphabet, model.merges, model.protected).pieces
        listed = list(dict.fromkeys([*chosen, *model.protected, *added, *all_bytes]))
        if not listed and self.min_count:
            raise BpeError(f"no piece is seen {self.min_count} times; lower `min_count`")
        return listed

    def _characters_of(self, pieces: Iterable[str], all_bytes: list[str]) -> dict[str, str]:
        """Return the text that each piece spells, but skip protected strings and byte pieces."""
        skipped = {*self.model.protected, *all_bytes}
        spelling = self.model.spelling
        return {
            piece: spelling.characters_of(piece)
            for piece in pieces
            if (piece.removesuffix(spelling.separator) or piece) not in skipped
        }

    def _uncovered(self, counts: Mapping[str, int], characters: dict[str, str]) -> set[str]:
        """Return the characters that are too rare for `character_coverage` to keep.

        Escapes, such as <U+0020>, are not counted.
        """
        if self.character_coverage == 1:
            return set()
        texts: Counter[str] = Counter()
        for piece, text in characters.items():
            is_escape = self.model.spelling.is_exact and "<U+" in piece
            if text and not is_escape:
                texts[text] += counts[piece]
        return uncovered_characters(as_counts(texts), self.character_coverage)
