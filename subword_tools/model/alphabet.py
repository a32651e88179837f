"""Character coverage: an alphabet without the rarest characters, which would fill a vocabulary."""

from __future__ import annotations

from subword_tools.engine.marks import without_marks
from subword_tools.errors import ArgumentError
from subword_tools.model.counts import Counts
from subword_tools.model.merges import Merges
from subword_tools.model.vocabulary import vocabulary_with


def check_coverage(coverage: float) -> None:
    """Refuse a coverage unless it is above 0 and at most 1."""
    if not 0 < coverage <= 1:
        raise ArgumentError(f"`character_coverage` must be above 0 and at most 1, not {coverage}")


def uncovered_characters(texts: Counts, coverage: float) -> set[str]:
    """Return the rare characters that fall outside the coverage.

    Characters are taken, most frequent first, until they make up that share of the counted texts.
    The others are returned. Ties go by code point, so words and their pieces give the same answer.
    """
    if coverage == 1:
        return set()
    into_characters = Merges().stage().rewrite  # with no merges, each character is a piece
    characters = texts.recount(lambda lines: without_marks(into_characters(lines)))
    counts = vocabulary_with(characters)
    total = sum(counts.values())
    covered = 0
    uncovered = set()
    for character in sorted(counts, key=lambda character: (-counts[character], character)):
        if total and covered / total >= coverage:
            uncovered.add(character)
        covered += counts[character]
    return uncovered
