"""Makes one `Model` of the files and options that a public call is given.

Codes need options to say how to use them. A tokenizer file holds all its own settings, so beside it
an option may only repeat what the file says.
"""

import re
from collections.abc import Iterable, Mapping, Set
from dataclasses import replace
from typing import Any, Protocol, TypeAlias, runtime_checkable

from subword_tools.errors import ArgumentError, BpeError
from subword_tools.files.reading.inputs import Source
from subword_tools.files.writing.overwriting import needed_files
from subword_tools.model.codes import Codes
from subword_tools.model.formats.model_reader import read_model
from subword_tools.model.formats.protected_lists import read_protected, refuse_unprotectable
from subword_tools.model.merges import Merges, Mode
from subword_tools.model.mix_ups import refuse_unless_segmented
from subword_tools.model.model import Model
from subword_tools.model.vocabulary import Vocabulary, known_pieces
from subword_tools.spelling import Spelling


@runtime_checkable
class AnyEncoder(Protocol):
    """An `Encoder`, which may be given in place of its tokenizer file.

    That class lies in a higher layer, so it is known here by two things that only it has.
    """

    @property
    def core(self) -> Any: ...
    def encode_batch(self, texts: Iterable[str]) -> Any: ...


# What `-c` names. A command reads it early, and so passes it on as a model.
CodesOrTokenizer: TypeAlias = Codes | Source | AnyEncoder | Model


def model_of(
    codes: CodesOrTokenizer,
    *,
    separator: str | None = None,
    vocabulary: Vocabulary | Source | None = None,
    glossaries: Iterable[str] = (),
    protect: Source | None = None,
    byte_fallback: bool = False,
    raw: bool = False,
) -> Model:
    """Read the codes or tokenizer file, and join it with the options of `Segmenter` in a model."""
    read = _read(codes)
    if read.table is None:
        merges = read.merges.in_mode(Mode.of(raw))
        spelling = merges.mode.spelling("@@" if separator is None else separator, byte_fallback)
    else:
        merges = read.merges
        spelling = read.spelling
        refuse_contradictions(
            read,
            separator=separator not in (None, spelling.separator),
            byte_fallback=byte_fallback and not spelling.byte_fallback,
            raw=raw and not spelling.is_exact,
        )
    asked_for = Model(
        merges,
        spelling,
        vocabulary=frozenset() if vocabulary is None else _pieces_in(vocabulary, merges, spelling),
        glossaries=_compiled(glossaries),
        protected=read_protected(protect),
        made_from=[
            *read.made_from,
            *needed_files(vocabulary, "the vocabulary"),
            *needed_files(protect, "the protected list"),
        ],
    )
    refuse_unprotectable(asked_for.protected, spelling)
    return asked_for if read.table is None else _agreeing(read, asked_for)


def or_no_merges(codes: CodesOrTokenizer | None) -> CodesOrTokenizer:
    """Return the codes of a call that can do without, or else codes that have no merges."""
    return Codes() if codes is None else codes


def _agreeing(tokenizer: Model, asked_for: Model) -> Model:
    """Return the tokenizer, unless a vocabulary, glossary or tag was asked for that it lacks."""
    pieces = asked_for.vocabulary
    refuse_contradictions(
        tokenizer,
        vocabulary=bool(pieces) and not _filters_alike(pieces, tokenizer),
        glossaries=list(asked_for.glossaries) not in ([], list(tokenizer.glossaries)),
        protect=sorted(asked_for.protected) not in ([], sorted(tokenizer.protected)),
    )
    return replace(tokenizer, made_from=asked_for.made_from)


def refuse_contradictions(tokenizer: Model, **contradicts: bool) -> None:
    """Refuse an option that disagrees with the settings in a tokenizer file.

    Each keyword is an option's name, and is True if that option disagrees.
    """
    for argument, is_contradiction in contradicts.items():
        if is_contradiction:
            raise ArgumentError(
                f"`{argument}` contradicts {tokenizer.id_table.name}, which holds all its own "
                "settings; leave it out"
            )


def _read(codes: CodesOrTokenizer) -> Model:
    """Return the model in a codes file, a tokenizer file or a `Codes`, with no options applied."""
    if isinstance(codes, Model):
        return codes
    if isinstance(codes, Codes):
        return Model(codes.core, codes.core.mode.spelling())
    if isinstance(codes, AnyEncoder):
        model: Model = codes.core.model
        return model
    if isinstance(codes, list) and not all(isinstance(line, str) for line in codes):
        raise TypeError("codes must be Codes or a source; wrap a list of merges in Codes()")
    return read_model(codes)


def _pieces_in(
    vocabulary: Vocabulary | Source, merges: Merges, spelling: Spelling
) -> frozenset[bytes]:
    """Return the pieces of a vocabulary. Refuse it if it is empty, or does not list our pieces."""
    if not isinstance(vocabulary, Vocabulary):
        listed = list(vocabulary) if isinstance(vocabulary, Mapping) else vocabulary
        vocabulary = known_pieces(listed, spelling.separator)
    pieces = vocabulary.core
    if not pieces:
        raise BpeError(
            f"{pieces.name}: the vocabulary is empty, or no count reaches the `threshold`; "
            "give one that has pieces, or none"
        )
    refuse_unless_segmented(pieces, spelling.separator_bytes, merges)
    return frozenset(pieces.words())


def _filters_alike(vocabulary: Set[bytes], tokenizer: Model) -> bool:
    """Tell whether filtering by this vocabulary gives just the pieces that the tokenizer does."""
    if tokenizer.vocabulary:
        return vocabulary == tokenizer.vocabulary
    all_rows = frozenset(map(str.encode, tokenizer.id_table.ids))
    return bool(tokenizer.pieces_with_ids) and tokenizer.pieces_with_ids <= vocabulary <= all_rows


def _compiled(patterns: Iterable[str]) -> list[re.Pattern[str]]:
    """Compile the user's patterns. One that is not a regular expression is an ArgumentError."""
    if isinstance(patterns, str):
        raise TypeError("glossaries must be a list of patterns, not one string")
    compiled = []
    for pattern in patterns:
        try:
            compiled.append(re.compile(pattern))  # not `regex`, whose \w differs from subword-nmt's
        except (re.error, OverflowError, RecursionError) as error:
            raise ArgumentError(f"the glossary {pattern!r} is no pattern: {error}") from None
    return compiled
