"""Character coverage: an alphabet without the rarest characters, which would fill a vocabulary."""

from __future__ import annotations

from collections.abc import Mapping

from subword_tools.engine.marks import without_marks
from subword_tools.errors import ArgumentError
from subword_tools.model.codes import Codes, merger_of
from subword_tools.model.vocabulary import Vocabulary, recount


def check_coverage(coverage: float) -> None:
    if not 0 < coverage <= 1:
        raise ArgumentError(f"`character_coverage` must be above 0 and at most 1, not {coverage}")


def uncovered_characters(texts: Vocabulary, coverage: float) -> set[str]:
    """All but the fewest most frequent characters that make up that share of the counted texts.

    Ties go by code point, so that words and their pieces give the same answer.
    """
    if coverage == 1:
        return set()
    spell = merger_of(Codes()).rewrite
    counts: Mapping[str, int] = recount(texts, lambda lines: without_marks(spell(lines)), None)
    uncovered, covered, total = set(), 0, sum(counts.values())
    for character in sorted(counts, key=lambda character: (-counts[character], character)):
        if total and covered / total >= coverage:
            uncovered.add(character)
        covered += counts[character]
    return uncovered
