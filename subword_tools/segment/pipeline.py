"""The stages of segmenting, in order. Lines, files and counted words all go through them.

1. For an exact spelling, unusual white space is marked. All later stages see one word at a time.
2. The token stages cut a word into tokens.
3. The merges cut each token into pieces.
4. The piece stages split the pieces that are ambiguous, or that a vocabulary lacks.
5. The ending writes the separators, or the ids.

Caches let most text skip most stages. Each bracket is a cache, and only what is new to it goes in:

    lines -> 1 -> [words -> 2 -> [tokens -> 3 -> [pieces -> 4 -> 5]]]
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from subword_tools.engine import kernels
from subword_tools.engine.draws import NO_DROPOUT, Draws
from subword_tools.model.counts import Counts
from subword_tools.model.model import Model
from subword_tools.segment.ambiguous_pieces import ambiguity_stages
from subword_tools.segment.glossaries import glossary_matcher
from subword_tools.segment.protected_strings import protected_matcher
from subword_tools.segment.python_stages import matching_stage, splitting_stage
from subword_tools.segment.vocabulary_filter import VocabularyFilter, halves_in
from subword_tools.spelling.byte_fallback import spell_unknown_kept

CACHED_WORDS = 1 << 19  # the memory for more would cost as much time as they save


def token_stages(model: Model) -> list[kernels.Rewriter]:
    """Build the stages that cut a word into tokens, before the merges."""
    return keeping_stages(model) + model.spelling.token_stages()


def keeping_stages(model: Model) -> list[kernels.Rewriter]:
    """Build the stages that cut out protected strings and the matches of glossaries."""
    spelling = model.spelling
    stages = []
    if model.protected:
        matcher = protected_matcher(frozenset(model.protected), leftmost_wins=spelling.is_portable)
        stages.append(matching_stage(matcher, spelling))
    if model.glossaries:
        stages.append(matching_stage(glossary_matcher(model.glossaries), spelling))
    return stages


def piece_stages(model: Model) -> list[kernels.Rewriter]:
    """Build the steps after merging, which split pieces that are unknown or would be misread."""
    stages = ambiguity_stages(model)
    if not model.known:
        return stages
    spelling = model.spelling

    # The filter is slow to make, so that waits until a piece needs it.
    separator = spelling.separator_bytes
    is_known = model.known.__contains__
    undoing = cache(lambda: VocabularyFilter(halves_in(model.merges), is_known, separator))
    splitters = spelling.piece_splitters(model.known, lambda piece: undoing().split(piece))
    stages.append(splitting_stage(splitters, model.known, spelling))
    if model.pieces_with_ids and (model.glossaries or model.protected):
        # A piece that is kept whole may have no id either, and is then better split than lost.
        spell = partial(spell_unknown_kept, model.pieces_with_ids, spelling.separator_bytes)
        stages.append(splitting_stage([spell], model.pieces_with_ids, spelling))
    return stages


class Ending(NamedTuple):
    """The last steps of segmenting, which write separators or ids, and a cache for their output."""

    stages: Sequence[kernels.Rewriter]
    cached: Callable[..., kernels.Rewriter]  # it takes the arguments of `kernels.Cached`
    includes_merging: bool = False  # then the stages take tokens, and do all of steps 3 to 5


class Pipeline:
    """Runs text through every step of segmenting, with caches so that a repeated word is quick.

    A caller may give its own `merger`, or an `ending` in place of the stage that writes separators.
    """

    def __init__(
        self,
        model: Model,
        merger: kernels.Rewriter | None = None,
        ending: Ending | None = None,
    ) -> None:
        self.model = model
        self.merger = merger or model.merges.stage()
        if ending is None:
            ending = Ending([model.spelling.writer()], kernels.Cached)
        line_stages = [kernels.GapMarker()] if model.spelling.is_exact else []
        into_tokens = token_stages(model)
        if ending.includes_merging:
            from_tokens = kernels.Sequence(ending.stages)
        else:
            from_tokens = kernels.Sequence([self.merger, _from_pieces(model, ending)])
        from_words = kernels.Sequence([*into_tokens, from_tokens])

        # A list of distinct words would gain nothing from a word cache.
        self.for_distinct_words = from_words
        # With dropout a word's pieces vary, so the word cache and the token cache are left out.
        self.for_dropout = kernels.Sequence([*line_stages, from_words])

        from_new_words = from_words
        # A new word such as `(low),` is mostly made of tokens seen before. But the portable
        # spelling, which has no separator, does not cut a word into such tokens.
        if into_tokens and model.spelling.separator:
            token_cache = ending.cached(from_tokens, _smaller_cache(), inner_takes_text=True)
            from_new_words = kernels.Sequence([*into_tokens, token_cache])
        word_cache = ending.cached(from_new_words, CACHED_WORDS, inner_takes_text=True)
        self.for_text = kernels.Sequence([*line_stages, word_cache])

    def run(self, text: bytes, draws: Draws = NO_DROPOUT) -> bytes:
        """Segment whole lines, with dropout if the `draws` ask for it."""
        if draws.probability:
            return self.for_dropout.rewrite(text, draws)
        return self.for_text.rewrite(text)

    def count_pieces(self, words: Counts, workers: int | None = None) -> Counts:
        """Count the pieces of a text, from the counts of its words."""
        return words.recount(self.for_distinct_words.rewrite, workers)


def _from_pieces(model: Model, ending: Ending) -> kernels.Rewriter:
    """Join the steps that follow merging into one, with a cache if any of them splits pieces."""
    splitting = piece_stages(model)
    stages = kernels.Sequence([*splitting, *ending.stages])
    if not splitting:  # the ending alone is as quick as a cache
        return stages
    return ending.cached(stages, _smaller_cache())


def _smaller_cache() -> int:
    """Return the size of a cache of tokens or pieces, which repeat more often than words."""
    return CACHED_WORDS // 4
