"""Segmenting with a tokenizer file, which brings all its own settings."""

from __future__ import annotations

from collections.abc import Iterable, Set
from typing import TYPE_CHECKING

from subword_tools.errors import ArgumentError, BpeError
from subword_tools.files.reading.inputs import Source
from subword_tools.model.vocabulary import Vocabulary
from subword_tools.segment.settings import Settings, settings_for

if TYPE_CHECKING:
    from subword_tools.model.formats.tokenizer_file import TokenizerFile


def settings_in(tokenizer: TokenizerFile) -> Settings:
    """Return the settings under which segmenting writes exactly the pieces that get ids."""
    try:
        settings = settings_for(tokenizer.merges, tokenizer.separator, tokenizer.byte_fallback)
        settings.spelling.refuse_empty_separator()
    except ArgumentError as error:  # the file is at fault, and not the caller
        raise BpeError(f"{tokenizer.name}: this tokenizer file is damaged: {error}") from None
    settings = settings._replace(
        known=frozenset(map(str.encode, tokenizer.vocabulary)),
        glossaries=tokenizer.glossaries,
        protected=frozenset(tokenizer.protected),
        tokenizer=tokenizer,
    )
    if tokenizer.byte_fallback:
        return settings.falling_back_on(tokenizer.table)
    return settings.avoiding_tokens_of(tokenizer.table)


def refuse_contradictions(tokenizer: TokenizerFile, **contradicts: bool) -> None:
    """Raise the error for the first of the named arguments that contradicts the file."""
    for argument, is_contradiction in contradicts.items():
        if is_contradiction:
            raise ArgumentError(
                f"`{argument}` contradicts {tokenizer.name}, which holds all its own settings; "
                "leave it out"
            )


def _refuse_other_lists(tokenizer: TokenizerFile, given: Settings) -> None:
    """Refuse a vocabulary, glossaries or protected strings other than the file's."""
    refuse_contradictions(
        tokenizer,
        vocabulary=bool(given.known) and not _filters_alike(given.known, tokenizer),
        glossaries=list(given.glossaries) not in ([], list(tokenizer.glossaries)),
        protect=given.protected not in (frozenset(), frozenset(tokenizer.protected)),
    )


def _filters_alike(vocabulary: Set[bytes], tokenizer: TokenizerFile) -> bool:
    """Return True if the vocabulary is the file's own or, under byte fallback, all its pieces."""
    if tokenizer.vocabulary:
        return vocabulary == frozenset(map(str.encode, tokenizer.vocabulary))
    all_rows = frozenset(map(str.encode, tokenizer.table.ids))
    return tokenizer.byte_fallback and tokenizer.table.ordinary_pieces <= vocabulary <= all_rows


def settings_with(
    tokenizer: TokenizerFile,
    separator: str | None = None,
    vocabulary: Vocabulary | Source | None = None,
    glossaries: Iterable[str] = (),
    protect: Source | None = None,
    byte_fallback: bool = False,
    raw: bool = False,
) -> Settings:
    """Return the file's settings, and refuse any argument of `Segmenter` that says otherwise."""
    refuse_contradictions(
        tokenizer,
        separator=separator not in (None, tokenizer.separator),
        byte_fallback=byte_fallback and not tokenizer.byte_fallback,
        raw=raw and not tokenizer.merges.mode.raw,
    )
    settings = settings_in(tokenizer)
    bare = settings_for(tokenizer.merges, tokenizer.separator)
    _refuse_other_lists(tokenizer, bare.filtered_by(vocabulary).keeping_whole(glossaries, protect))
    return settings
