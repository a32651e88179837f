"""The public call that writes vocabularies and codes in the formats of translation toolkits."""

from __future__ import annotations

from subword_tools.engine.marks import Pair
from subword_tools.errors import ArgumentError, BpeError
from subword_tools.files.reading.inputs import Path, Source
from subword_tools.model.alphabet import check_coverage
from subword_tools.model.assembling import CodesOrTokenizer, model_of, refuse_contradictions
from subword_tools.model.counts import Counts, add_up
from subword_tools.model.formats.numbering import Ids, extended, read_id_table
from subword_tools.model.formats.toolkit_vocabularies import (
    VOCABULARY_FORMATS,
    export_vocabulary,
    numbered,
)
from subword_tools.model.id_table import IdTable
from subword_tools.model.joining_ids import refuse_other_ids
from subword_tools.model.merges import Merges, Mode
from subword_tools.model.mismatches import refuse_mismatches
from subword_tools.model.mix_ups import refuse_unless_segmented
from subword_tools.model.model import Model
from subword_tools.model.vocabulary import as_counts, vocabulary_with
from subword_tools.spelling import Spelling
from subword_tools.toolkits import huggingface
from subword_tools.toolkits.export_inputs import Inputs, Pieces, read_inputs
from subword_tools.toolkits.kept_ids import ids_for
from subword_tools.toolkits.selection import Selection
from subword_tools.toolkits.transformers_folder import write_transformers_folder

FROM_CODES = ("huggingface", "fastbpe")  # these tools segment text themselves
_NEW_IDS = "export it for its own toolkit or, for a new model, give counts with the greatest first"


def export(
    toolkit: str,
    pieces: Pieces | None = None,
    *,
    codes: CodesOrTokenizer | None = None,
    complete: bool = False,
    byte_fallback: bool = False,
    separator: str | None = None,
    protect: Source | None = None,
    character_coverage: float = 1.0,
    min_count: int = 0,
    ids: Ids | None = None,
    ids_toolkit: str | None = None,
    bos: bool = False,
    eos: bool = False,
    folder: Path | None = None,
) -> str:
    """Return the content of the file that a toolkit reads, made from counted pieces or from codes.

    `pieces` may be a list of several inputs. One that has ids keeps them, and new pieces follow.
    `complete` adds every piece that the codes can make, and `byte_fallback` the byte pieces.
    The strings in `protect` are always listed. `min_count` and `character_coverage` drop rare ones.
    For Hugging Face, a trained model's `ids` may replace the pieces, as `Encoder` reads them,
    and `bos` and `eos` make its tokenizer add the start token and the end token. It needs an id
    for every symbol of the merges; `complete` adds those that the model lacks.
    `codes` may be a tokenizer file, which needs no other argument. For "transformers" it must be
    one: that export writes its files into the `folder`, whose path it returns.
    """
    roles = [role for role, is_wanted in (("start", bos), ("end", eos)) if is_wanted]
    if roles and toolkit != "huggingface":
        raise ArgumentError("`bos` and `eos` are only for huggingface")
    model = model_of(codes, separator=separator, protect=protect, byte_fallback=byte_fallback)
    if (toolkit == "transformers") != (folder is not None):
        raise ArgumentError("transformers needs a `folder`, and no other export takes one")
    if folder is not None and model.table is None:
        raise BpeError(
            "transformers needs ids, which codes lack; give a file that learn-tokenizer wrote, or "
            "pack the codes with their ids by exporting a tokenizer"
        )
    if model.table is not None:
        refuse_contradictions(
            model,
            pieces=pieces is not None,
            complete=complete and toolkit != "huggingface",
            character_coverage=character_coverage != 1,
            min_count=bool(min_count),
        )
        refuse_other_ids(model, ids, ids_toolkit, "ids_toolkit")
        if folder is not None:
            return write_transformers_folder(model, folder)
        return _export_tokenizer(toolkit, model, roles, complete)

    spelling = model.spelling
    separator = spelling.separator
    check_export(toolkit, codes is not None, complete, byte_fallback, separator)
    check_coverage(character_coverage)
    if character_coverage < 1 and not (complete or toolkit == "huggingface"):
        raise ArgumentError("`character_coverage` needs `complete`")
    chooses_pieces = pieces is not None or bool(min_count) or character_coverage < 1
    if toolkit == "fastbpe" and (chooses_pieces or complete):
        raise ArgumentError(
            "fastbpe gets only the codes, as it reads what get-vocab writes; give no other input, "
            "and nothing that adds or drops pieces"
        )
    if codes is not None and not (complete or byte_fallback or toolkit in FROM_CODES):
        raise ArgumentError("`codes` are not used without `complete`; add that, or leave them out")
    _check_ids(toolkit, ids, ids_toolkit, chooses_pieces)

    merges = None if codes is None else model.merges
    if merges is not None and toolkit in FROM_CODES:
        _refuse_what_it_cannot_apply(toolkit, model)
        if toolkit == "fastbpe":
            return export_fastbpe(merges)
        pairs = _distinct_pairs(merges, toolkit)

    if ids is None:
        by_line = toolkit in VOCABULARY_FORMATS and not VOCABULARY_FORMATS[toolkit].lists_ids
        drops_pieces = bool(min_count) or character_coverage < 1
        inputs = read_inputs(pieces, separator, toolkit if by_line else None, drops_pieces)
        _check_inputs(inputs, spelling, merges)
    else:
        inputs = Inputs(Counts(), read_id_table(ids, ids_toolkit, separator))
    old = inputs.table
    if toolkit == "huggingface" and old is not None:
        refuse_mismatches(old, model)
        if not inputs.counts:
            return huggingface.with_ids_of(old, pairs, separator, roles, may_grow=complete)

    complete_for = merges if complete or toolkit == "huggingface" else None
    selection = Selection(spelling, model.protected, complete_for, character_coverage, min_count)
    counts = vocabulary_with(inputs.counts)
    chosen = selection.apply(counts, _pieces_of_text(old))
    if not chosen and min_count:
        raise BpeError(f"no piece is seen {min_count} times; lower `min_count`")
    if toolkit == "huggingface":
        if old is None:
            return huggingface.with_new_ids(chosen, pairs, separator, roles)
        table = extended(old, chosen)
        return huggingface.with_ids_of(table, pairs, separator, roles, may_grow=True)
    if old is None:
        form = VOCABULARY_FORMATS[toolkit]
        rows = numbered(form.specials.split() + form.pieces_listed(chosen))
    else:
        rows = ids_for(toolkit, old, chosen, _NEW_IDS)
    seen = {piece: counts[piece] for piece in chosen if piece in counts}
    return export_vocabulary(toolkit, rows, seen)


def _export_tokenizer(toolkit: str, model: Model, roles: list[str], complete: bool) -> str:
    """Return a tokenizer's pieces in order or, for a tool that segments text itself, its merges."""
    table = model.id_table
    if toolkit in FROM_CODES:
        _refuse_what_it_cannot_apply(toolkit, model)
    check_export(toolkit, True, False, model.spelling.byte_fallback, model.spelling.separator)
    if toolkit not in FROM_CODES:
        remedy = f"learn the tokenizer with `toolkit='{toolkit}'`"
        return export_vocabulary(toolkit, ids_for(toolkit, table, [], remedy), {})
    if toolkit == "fastbpe":
        return export_fastbpe(model.merges)
    refuse_mismatches(table, model)
    pairs = _distinct_pairs(model.merges, toolkit)
    return huggingface.with_ids_of(table, pairs, model.spelling.separator, roles, may_grow=complete)


def _refuse_what_it_cannot_apply(toolkit: str, model: Model) -> None:
    """Refuse a setting that a tool which segments text itself would drop."""
    spelling = model.spelling
    is_needed = {
        "split raw text": spelling.is_exact,
        "filter pieces by a vocabulary": bool(model.vocabulary) and not spelling.byte_fallback,
        "apply glossaries": bool(model.glossaries),
        "keep protected strings whole in the same way": bool(model.protected),
        "write another separator than @@": toolkit == "fastbpe" and spelling.separator != "@@",
    }
    if needs := [need for need in is_needed if is_needed[need]]:
        raise ArgumentError(
            f"{toolkit} cannot {' or '.join(needs)}, as this model needs; segment with apply-bpe "
            f"or, {huggingface.EXACT_EXPORT}"
        )


def check_export(
    toolkit: str, has_codes: bool, complete: bool, byte_fallback: bool, separator: str
) -> None:
    """Refuse options that do not suit the toolkit. This reads no file, so it can come first."""
    names = [*VOCABULARY_FORMATS, *FROM_CODES]
    if toolkit not in names:
        raise ArgumentError(f"`toolkit` must be one of {', '.join(names)}, not {toolkit!r}")
    Mode().spelling(separator, byte_fallback)  # which checks the separator
    if byte_fallback and toolkit in FROM_CODES:
        raise ArgumentError(f"{toolkit} segments text itself, and never into our byte pieces")
    if complete or toolkit in FROM_CODES:
        if not has_codes:
            raise ArgumentError(f"{'`complete`' if complete else toolkit} needs `codes`")
        if not separator:
            raise ArgumentError("with no separator, nothing shows which pieces end a word")


def export_fastbpe(merges: Merges) -> str:
    """Return the codes as fastBPE reads them.

    It expects a frequency after each merge, and never uses it. Codes hold none, so 0 is written.
    """
    pairs = _distinct_pairs(merges, "fastbpe")
    if len({left + right for left, right in pairs}) < len(pairs):
        raise BpeError("two merges spell the same symbol, and fastBPE stops at that; use apply-bpe")
    return "".join(f"{left} {right} 0\n" for left, right in pairs)


def _check_ids(
    toolkit: str, ids: Ids | None, ids_toolkit: str | None, chooses_pieces: bool
) -> None:
    """Refuse `ids` except for Hugging Face, and with any option that chooses the pieces.

    Also refuse `ids_toolkit` without `ids`.
    """
    if ids is None:
        if ids_toolkit is not None:
            raise ArgumentError("`ids_toolkit` says how to number the `ids`, so give those too")
    elif toolkit != "huggingface":
        raise ArgumentError("`ids` are only for huggingface")
    elif chooses_pieces:
        raise ArgumentError(
            "`ids` list the pieces, so give no other input and nothing that drops any"
        )


def _check_inputs(inputs: Inputs, spelling: Spelling, merges: Merges | None) -> None:
    """Refuse inputs that leave nothing to export, or that do not hold our pieces."""
    pieces = inputs.counts
    if inputs.table is not None:
        with_ids = as_counts(dict.fromkeys(inputs.table.ids, 1))
        with_ids.name = inputs.table.name
        pieces = add_up([with_ids, pieces]) if pieces else with_ids
    if not pieces and merges is None:
        raise BpeError(f"{pieces.name}: no pieces to export; give what get-vocab wrote")
    refuse_unless_segmented(pieces, spelling.separator_bytes, merges)


def _pieces_of_text(table: IdTable | None) -> list[str]:
    """Return the pieces of the table, if there is one, without its special tokens."""
    if table is None:
        return []
    specials = set(table.special_ids.values())
    return [piece for piece, number in table.ids.items() if number not in specials]


def _distinct_pairs(merges: Merges, toolkit: str) -> list[Pair]:
    """Return each merge once, for a tool that applies codes of version 0.2 only."""
    if merges.end_stands_alone:
        raise BpeError(f"{toolkit} cannot apply codes of version 0.1; learn them anew")
    return list(dict.fromkeys(merges.pairs))
