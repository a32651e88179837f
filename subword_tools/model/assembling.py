"""Makes one `Model` of the files and options that a public call is given.

Codes need options to say how to use them. A tokenizer file holds all its own settings, so beside it
an option may only repeat what the file says.
"""

import re
from collections.abc import Iterable, Set
from dataclasses import replace
from typing import Any, Protocol, TypeAlias, runtime_checkable

from subword_tools.errors import ArgumentError, BpeError
from subword_tools.files.reading.inputs import Source
from subword_tools.files.writing.overwriting import needed_files
from subword_tools.model.codes import Codes
from subword_tools.model.formats.model_reader import read_model
from subword_tools.model.formats.protected_lists import read_protected, refuse_unprotectable
from subword_tools.model.merges import Mode
from subword_tools.model.mix_ups import refuse_unless_segmented
from subword_tools.model.model import Model
from subword_tools.model.vocabulary import Vocabulary, known_pieces


@runtime_checkable
class HasModel(Protocol):
    """An `Encoder`, whose tokenizer may be given where a tokenizer file may."""

    @property
    def core(self) -> Any: ...
    def encode_batch(self, texts: Iterable[str]) -> Any: ...


# What `-c` names. A command reads it early, and so passes it on as a model.
CodesOrTokenizer: TypeAlias = Codes | Source | HasModel | Model


def model_of(
    codes: CodesOrTokenizer | None,
    *,
    separator: str | None = None,
    vocabulary: Vocabulary | Source | None = None,
    glossaries: Iterable[str] = (),
    protect: Source | None = None,
    byte_fallback: bool = False,
    raw: bool = False,
) -> Model:
    """Read the codes or tokenizer file, and join it with the options of `Segmenter` in a model."""
    model = _read(Codes() if codes is None else codes)
    made_from = [
        *model.made_from,
        *needed_files(vocabulary, "the vocabulary"),
        *needed_files(protect, "the protected list"),
    ]
    if model.table is None:
        merges = model.merges.in_mode(Mode.of(raw))
        spelling = merges.mode.spelling("@@" if separator is None else separator, byte_fallback)
        model = Model(merges, spelling)
    else:
        refuse_contradictions(
            model,
            separator=separator not in (None, model.spelling.separator),
            byte_fallback=byte_fallback and not model.spelling.byte_fallback,
            raw=raw and not model.spelling.is_exact,
        )

    pieces = frozenset() if vocabulary is None else _pieces_in(vocabulary, model)
    patterns = _compiled(glossaries)
    protected = read_protected(protect)
    refuse_unprotectable(protected, model.spelling)
    if model.table is None:
        return Model(model.merges, model.spelling, protected, patterns, pieces, made_from=made_from)
    refuse_contradictions(
        model,
        vocabulary=bool(pieces) and not _filters_alike(pieces, model),
        glossaries=patterns not in ([], list(model.glossaries)),
        protect=sorted(protected) not in ([], sorted(model.protected)),
    )
    return replace(model, made_from=made_from)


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
    if isinstance(codes, HasModel):
        model: Model = codes.core.model
        return model
    if isinstance(codes, list) and not all(isinstance(line, str) for line in codes):
        raise TypeError("codes must be Codes or a source; wrap a list of merges in Codes()")
    return read_model(codes)


def _pieces_in(vocabulary: Vocabulary | Source, model: Model) -> frozenset[bytes]:
    """Return the pieces of a vocabulary. Refuse it if it is empty, or does not list our pieces."""
    if not isinstance(vocabulary, Vocabulary):
        vocabulary = known_pieces(vocabulary, model.spelling.separator)
    pieces = vocabulary.core
    if not pieces:
        raise BpeError(
            f"{pieces.name}: the vocabulary is empty, or no count reaches the `threshold`; "
            "give one that has pieces, or none"
        )
    refuse_unless_segmented(pieces, model.spelling.separator_bytes, model.merges)
    return frozenset(pieces.words())


def _filters_alike(vocabulary: Set[bytes], tokenizer: Model) -> bool:
    """Tell whether filtering by this vocabulary gives just the pieces that the tokenizer does."""
    if tokenizer.vocabulary:
        return vocabulary == tokenizer.vocabulary
    all_rows = frozenset(map(str.encode, tokenizer.id_table.ids))
    return bool(tokenizer.with_ids) and tokenizer.with_ids <= vocabulary <= all_rows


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
