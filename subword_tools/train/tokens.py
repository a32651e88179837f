"""Learning counts tokens. In plain text those are the words; otherwise stages cut them out."""

from __future__ import annotations

from subword_tools.engine import kernels
from subword_tools.engine.marks import without_marks
from subword_tools.engine.unicode import ESCAPED, characters
from subword_tools.model.vocabulary import Vocabulary, counts_of, recount
from subword_tools.segment.pipeline import token_stages
from subword_tools.segment.settings import Settings


def tokens_to_merge(words: Vocabulary, settings: Settings) -> Vocabulary:
    """The same tokens that segmenting would merge, so that no merge is spent on anything else."""
    if not (stages := [*token_stages(settings)]):
        return words
    return recount(words, kernels.Sequence([*stages, kernels.BareTokens()]).rewrite, None)


def escaped_characters(words: Vocabulary, separator: bytes) -> list[str]:
    """Those of a raw text. They never merge, but each needs its entries in a vocabulary."""
    kind = characters(separator.decode()).kind
    text = without_marks(counts_of(words).words_and_counts()[0]).decode()
    return [character for character in set(text) if kind(character) == ESCAPED]
