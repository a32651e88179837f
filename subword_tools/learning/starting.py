"""Makes the tokenizer that learning starts from: a new one with no merges, or one to extend."""

from __future__ import annotations

from dataclasses import replace

from subword_tools.errors import BpeError
from subword_tools.files.reading.inputs import Source
from subword_tools.ids.encoder import Encoder
from subword_tools.learning.growing import with_pieces
from subword_tools.learning.joiners import joiners
from subword_tools.model.assembling import refuse_contradictions
from subword_tools.model.complete_vocabulary import complete_vocabulary
from subword_tools.model.formats.model_reader import read_tokenizer
from subword_tools.model.formats.numbering import is_numbered_as, special_tokens_of
from subword_tools.model.formats.protected_lists import refuse_unprotectable
from subword_tools.model.id_table import IdTable
from subword_tools.model.merges import PORTABLE_MERGES, Merges, Mode
from subword_tools.model.model import Model
from subword_tools.spelling import Spelling
from subword_tools.spelling.portable import PortableSpelling
from subword_tools.spelling.raw import RawSpelling


def new_tokenizer(
    toolkit: str | None, separator: str | None, fold_case: bool, split_digits: bool, tags: list[str]
) -> Model:
    """Return a tokenizer that has ids only for its special tokens, its tags, and bytes."""
    special_tokens = special_tokens_of(toolkit or "fairseq")
    table = IdTable("<tokenizer>", [(token, n) for n, token in enumerate(special_tokens)])
    spelling: Spelling = PortableSpelling(joiners=joiners())
    merges = PORTABLE_MERGES
    if separator is not None or fold_case:
        separator = "@@" if separator is None else separator
        spelling = RawSpelling(separator, True, bool(fold_case), joiners(), punctuation_runs=True)
        merges = Merges(mode=Mode.of(True, fold_case))
    model = Model(merges, spelling, table=table, split_digits=bool(split_digits))
    return with_pieces(protecting(model, tags), spelling.last_resorts())


def tokenizer_to_extend(
    given: Encoder | Source,
    toolkit: str | None,
    separator: str | None,
    fold_case: bool,
    split_digits: bool,
) -> Model:
    """Return the tokenizer of `continue_from`, unless one of the other arguments contradicts it."""
    model = given.core.model if isinstance(given, Encoder) else read_tokenizer(given)
    if model.merges.end_stands_alone and not model.spelling.is_portable:
        name = model.id_table.name
        raise BpeError(f"{name}: its codes are of version 0.1, and cannot be extended")
    refuse_contradictions(
        model,
        toolkit=toolkit is not None and not is_numbered_as(toolkit, model.id_table),
        separator=separator not in (None, model.spelling.separator),
        fold_case=fold_case and not model.merges.mode.fold_case,
        split_digits=split_digits and not model.split_digits,
    )
    return model


def protecting(model: Model, tags: list[str]) -> Model:
    """Return the tokenizer with more protected strings, each with an id."""
    table = model.id_table
    spelling = model.spelling
    refuse_unprotectable(tags, spelling)
    for token in map(table.piece_of, table.special_ids.values()):
        if token in tags:
            raise BpeError(
                f"{token!r} cannot be protected, as text never becomes a special token; leave it "
                "out, since it has an id already"
            )
    if spelling.is_portable:
        forms = []
        if pieces := sorted(table.ids.keys() & set(tags) - set(model.protected)):
            raise BpeError(
                f"{pieces[0]!r} cannot be protected, as it is a piece of {table.name} already, "
                "which other pieces may be made of; spell it in another way"
            )
    else:  # in plain text, a separator may follow the tag
        complete = complete_vocabulary(spelling, [], Merges(), tags)
        forms = [piece for piece in complete.pieces if piece not in spelling.fixed_pieces()]
    protected = list(dict.fromkeys([*model.protected, *tags]))
    return with_pieces(replace(model, protected=protected), tags + forms)
