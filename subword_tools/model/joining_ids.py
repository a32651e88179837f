"""Gives codes the ids of a model's own vocabulary file, which makes them a tokenizer."""

from __future__ import annotations

from dataclasses import replace

from subword_tools.errors import ArgumentError
from subword_tools.files.writing.overwriting import needed_files
from subword_tools.model.assembling import refuse_contradictions
from subword_tools.model.formats.numbering import Ids, is_numbered_as, read_id_table
from subword_tools.model.mismatches import refuse_mismatches
from subword_tools.model.model import Model


def with_ids(model: Model, ids: Ids | None, toolkit: str | None, byte_fallback: bool) -> Model:
    """Return the model with the `ids`, which must fit it. The arguments are those of `Encoder`."""
    if model.table is not None:
        refuse_other_ids(model, ids, toolkit)
    elif ids is None:
        raise ArgumentError("codes have no ids; give the model's `ids`, or a tokenizer file")
    else:
        table = read_id_table(ids, toolkit, model.spelling.separator)
        model = model.with_table(table, byte_fallback)
        refuse_mismatches(table, model)
    return replace(model, made_from=[*model.made_from, *needed_files(ids, "the table of ids")])


def refuse_other_ids(
    tokenizer: Model, ids: Ids | None, toolkit: str | None, toolkit_argument: str = "toolkit"
) -> None:
    """Refuse ids, or a toolkit's numbering, that differ from those of a tokenizer file."""
    table = tokenizer.id_table
    if toolkit is not None:
        refuse_contradictions(tokenizer, **{toolkit_argument: not is_numbered_as(toolkit, table)})
    if ids is not None:
        given = read_id_table(ids, toolkit, tokenizer.spelling.separator)
        refuse_contradictions(tokenizer, ids=given.entries != table.entries)
