"""The stages of segmenting, in order. Lines, files and counted words all go through them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, partial

from subword_tools.engine import kernels
from subword_tools.model.codes import merger_of
from subword_tools.segment.byte_fallback import spell_unknown
from subword_tools.segment.glossaries import glossary_matcher
from subword_tools.segment.protected_strings import protected_matcher
from subword_tools.segment.python_stages import (
    Splitter,
    matching_stage,
    splitting_stage,
    unknown_pieces,
)
from subword_tools.segment.raw_text import keeping_only_what_restores, raw_stage
from subword_tools.segment.raw_vocabulary import detach_separators, spell_unknown_escape
from subword_tools.segment.settings import Settings
from subword_tools.segment.vocabulary_filter import VocabularyFilter

CACHED_WORDS = 1 << 20


def line_stages(settings: Settings) -> Iterator[kernels.Rewriter]:
    """These see whole lines. All later stages see one word at a time."""
    if settings.codes.raw:
        yield kernels.GapMarker()


def token_stages(settings: Settings) -> Iterator[kernels.Rewriter]:
    """Before the merges, these cut a word into tokens."""
    matchers = []
    if settings.protected:
        matchers.append(protected_matcher(settings.protected))
    if settings.glossaries:
        matchers.append(glossary_matcher(settings.glossaries))
    if settings.codes.raw:
        for matcher in matchers:
            yield matching_stage(keeping_only_what_restores(matcher, settings.separator))
        yield raw_stage(settings.separator, settings.codes.fold_case)
    else:
        yield from map(matching_stage, matchers)


def piece_splitters(settings: Settings) -> Iterator[Splitter]:
    """After the merges, these split the pieces that a vocabulary lacks."""
    known, separator, raw = settings.known, settings.separator, settings.codes.raw
    if raw:
        yield partial(detach_separators, known, separator)
    yield VocabularyFilter.of(settings.codes, known, separator).split
    if settings.byte_fallback:
        yield partial(spell_unknown, known, separator)
    if settings.byte_fallback and raw:
        yield partial(spell_unknown_escape, known, separator)


def piece_stages(settings: Settings) -> Iterator[kernels.Rewriter]:
    if settings.known:
        unknown = unknown_pieces(settings.known, settings.separator, settings.codes.raw)
        yield splitting_stage(cache(lambda: [*piece_splitters(settings)]), unknown)


class Pipeline:
    """The stages, behind word caches.

    `merges` may replace the usual stage of that name, and `ending` the one that writes separators.
    """

    def __init__(
        self,
        settings: Settings,
        merges: kernels.Rewriter | None = None,
        ending: Sequence[kernels.Rewriter] | None = None,
    ) -> None:
        first, before = [*line_stages(settings)], [*token_stages(settings)]
        self.merges = merges = merges or merger_of(settings.codes)
        ending = [kernels.SeparatorWriter(settings.separator)] if ending is None else ending
        after = [*piece_stages(settings), *ending]

        for_tokens: kernels.Rewriter = kernels.Sequence([merges, *after])
        if settings.codes.raw:  # many distinct words differ only in their punctuation
            for_tokens = kernels.Cached(for_tokens, CACHED_WORDS // 2)
        self.for_distinct_words = kernels.Sequence([*before, for_tokens])
        self.for_text = kernels.Sequence(
            [*first, kernels.Cached(self.for_distinct_words, CACHED_WORDS)]
        )
        # With dropout a word's pieces vary, so its tokens are cached, and then each piece.
        tokens = [kernels.Cached(kernels.Sequence(before), CACHED_WORDS)] if before else []
        if len(after) > 1:  # writing separators alone is quicker than looking pieces up
            after = [kernels.Cached(kernels.Sequence(after), CACHED_WORDS // 4)]
        self.for_dropout = kernels.Sequence([*first, *tokens, merges, *after])

    def run(self, text: bytes, dropout: float = 0.0, seed: int = 0, first_line: int = 1) -> bytes:
        if dropout:
            return self.for_dropout.rewrite(text, (dropout, seed, first_line))
        return self.for_text.rewrite(text)
