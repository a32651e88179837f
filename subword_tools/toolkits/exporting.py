"""The public call that writes vocabularies and codes in the formats of translation toolkits."""

from __future__ import annotations

from subword_tools.errors import ArgumentError, BpeError
from subword_tools.files.reading.inputs import Path, Source
from subword_tools.model.assembling import (
    CodesOrTokenizer,
    model_of,
    or_no_merges,
    refuse_contradictions,
)
from subword_tools.model.complete_vocabulary import check_coverage
from subword_tools.model.counts import Counts
from subword_tools.model.formats.numbering import Ids, extended, ids_for, read_id_table
from subword_tools.model.formats.toolkit_vocabularies import (
    VOCABULARY_FORMATS,
    export_vocabulary,
    numbered,
)
from subword_tools.model.joining_ids import refuse_mismatches, refuse_other_ids
from subword_tools.model.merges import Mode
from subword_tools.model.model import Model
from subword_tools.model.vocabulary import vocabulary_with
from subword_tools.toolkits import huggingface
from subword_tools.toolkits.export_inputs import Inputs, Pieces, read_inputs
from subword_tools.toolkits.frames import frame_of_roles
from subword_tools.toolkits.huggingface_portable import tokenizer_json
from subword_tools.toolkits.selection import Selection
from subword_tools.toolkits.sentencepiece_model import sentencepiece_model
from subword_tools.toolkits.transformers_folder import write_transformers_folder

FROM_CODES = ("huggingface", "fastbpe")  # these tools segment text themselves
TOOLKITS = (*VOCABULARY_FORMATS, *FROM_CODES, "sentencepiece", "transformers")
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
) -> str | bytes:
    """Return the content of the file that a toolkit reads, made from counted pieces or from codes.

    `pieces` may be a list of several inputs. One that has ids keeps them, and new pieces follow.
    `complete` adds every piece that the codes can make, and `byte_fallback` the byte pieces.
    The strings in `protect` are always listed. `min_count` and `character_coverage` drop rare ones.
    For Hugging Face, a trained model's `ids` may replace the pieces, as `Encoder` reads them,
    and `bos` and `eos` make its tokenizer add the start token and the end token. It needs an id
    for every symbol of the merges; `complete` adds those that the model lacks.
    `codes` may be a tokenizer file, which needs no other argument. For "transformers" it must be
    one: that export writes its files into the `folder`, whose path it returns. For "sentencepiece"
    it must be a portable one, and the result is bytes; every other result is a string.
    """
    if toolkit not in TOOLKITS:
        raise ArgumentError(f"`toolkit` must be one of {', '.join(TOOLKITS)}, not {toolkit!r}")
    roles = [role for role, is_wanted in (("start", bos), ("end", eos)) if is_wanted]
    if roles and toolkit != "huggingface":
        raise ArgumentError("`bos` and `eos` are only for huggingface")
    model = model_of(
        or_no_merges(codes), separator=separator, protect=protect, byte_fallback=byte_fallback
    )
    if (toolkit == "transformers") != (folder is not None):
        raise ArgumentError("transformers needs a `folder`, and no other export takes one")
    if toolkit == "sentencepiece" and not model.spelling.is_portable:
        raise BpeError(
            "sentencepiece marks the start of each word with ▁, so it takes only a portable "
            "tokenizer file; learn one with learn-tokenizer, without `separator` and `fold_case`"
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
        return _export_tokenizer(toolkit, model, roles, complete, folder)

    selection = Selection(
        model, complete or toolkit == "huggingface", character_coverage, min_count
    )
    chooses_pieces = pieces is not None or selection.drops_pieces
    _check_for_codes(toolkit, selection, codes is not None, complete, chooses_pieces)
    _check_ids(toolkit, ids, ids_toolkit, chooses_pieces)
    _refuse_what_it_cannot_apply(toolkit, model)
    if toolkit == "fastbpe":
        return _fastbpe_codes(model)
    if ids is None:
        inputs = read_inputs(pieces, toolkit, model, codes is not None, selection.drops_pieces)
    else:
        inputs = Inputs(Counts(), read_id_table(ids, ids_toolkit, model.spelling.separator))
    if toolkit == "huggingface":
        return _huggingface_file(inputs, selection, roles, complete)
    return _vocabulary_file(toolkit, inputs, selection)


def _export_tokenizer(
    toolkit: str, model: Model, roles: list[str], complete: bool, folder: Path | None
) -> str | bytes:
    """Export a tokenizer file, whose pieces and ids are all settled."""
    if folder is not None:
        return write_transformers_folder(model, folder)
    if toolkit in VOCABULARY_FORMATS:
        remedy = f"learn the tokenizer with `toolkit='{toolkit}'`"
        return export_vocabulary(toolkit, ids_for(toolkit, model.id_table, [], remedy), {})
    if model.spelling.is_portable:
        return _export_portable(toolkit, model, roles)
    _refuse_what_it_cannot_apply(toolkit, model)
    check_export(toolkit, True, False, model.spelling.byte_fallback, model.spelling.separator)
    if toolkit == "fastbpe":
        return _fastbpe_codes(model)
    refuse_mismatches(model.id_table, model)
    return huggingface.with_ids_of(model.id_table, model, roles, may_grow=complete)


def _export_portable(toolkit: str, model: Model, roles: list[str]) -> str | bytes:
    """Export a portable tokenizer for a library that segments text itself."""
    table = model.id_table
    if toolkit == "sentencepiece":
        return sentencepiece_model(model)
    if toolkit == "huggingface":
        return tokenizer_json(model, frame_of_roles(roles, table.special_tokens, table.name), {})
    raise BpeError(
        f"{table.name}: its pieces mark the start of a word with ▁, which fastbpe cannot do; "
        "export it for sentencepiece, or give codes that learn-bpe wrote"
    )


def _vocabulary_file(toolkit: str, inputs: Inputs, selection: Selection) -> str:
    """Return a toolkit's vocabulary file. Pieces that have ids keep them, and new ones follow."""
    counts = vocabulary_with(inputs.counts)
    chosen = selection.apply(counts, inputs.table)
    if inputs.table is None:
        form = VOCABULARY_FORMATS[toolkit]
        rows = numbered(form.specials.split() + form.pieces_listed(chosen))
    else:
        rows = ids_for(toolkit, inputs.table, chosen, _NEW_IDS)
    seen = {piece: counts[piece] for piece in chosen if piece in counts}
    return export_vocabulary(toolkit, rows, seen)


def _huggingface_file(
    inputs: Inputs, selection: Selection, roles: list[str], complete: bool
) -> str:
    """Return Hugging Face's `tokenizer.json`, with the ids that the inputs have, if any."""
    model = selection.model
    counts = vocabulary_with(inputs.counts)
    table = inputs.table
    if table is None:
        return huggingface.with_new_ids(selection.apply(counts, None), model, roles)
    refuse_mismatches(table, model)
    if counts:
        table = extended(table, selection.apply(counts, table))
    return huggingface.with_ids_of(table, model, roles, may_grow=complete or bool(counts))


def _fastbpe_codes(model: Model) -> str:
    """Return the codes as fastBPE reads them.

    It expects a frequency after each merge, and never uses it. Codes hold none, so 0 is written.
    """
    pairs = dict.fromkeys(model.merges.pairs)
    if len({left + right for left, right in pairs}) < len(pairs):
        raise BpeError("two merges spell the same symbol, and fastBPE stops at that; use apply-bpe")
    return "".join(f"{left} {right} 0\n" for left, right in pairs)


def _refuse_what_it_cannot_apply(toolkit: str, model: Model) -> None:
    """Refuse a model that fastBPE or Hugging Face would apply in another way than we do."""
    if toolkit not in FROM_CODES:
        return
    spelling = model.spelling
    is_needed = {
        "split raw text": spelling.is_exact,
        "filter pieces by a vocabulary": bool(model.vocabulary) and not spelling.byte_fallback,
        "apply glossaries": bool(model.glossaries),
        "keep protected strings whole in the same way": bool(model.protected),
        "write another separator than @@": toolkit == "fastbpe" and spelling.separator != "@@",
    }
    if needs := [need for need in is_needed if is_needed[need]]:
        remedy = f"segment with apply-bpe or, {huggingface.EXACT_EXPORT}"
        if toolkit == "huggingface":
            remedy += ", or learn a portable tokenizer, without `separator` and `fold_case`"
        raise ArgumentError(f"{toolkit} cannot {' or '.join(needs)}, as this model needs; {remedy}")
    if model.merges.end_stands_alone:
        raise BpeError(f"{toolkit} cannot apply codes of version 0.1; learn them anew")


def check_export(
    toolkit: str, has_codes: bool, complete: bool, byte_fallback: bool, separator: str
) -> None:
    """Refuse options that do not suit the toolkit. This reads no file, so it can come first."""
    Mode().spelling(separator, byte_fallback)  # which checks the separator
    if byte_fallback and toolkit in FROM_CODES:
        raise ArgumentError(f"{toolkit} segments text itself, and never into our byte pieces")
    if complete or toolkit in FROM_CODES:
        if not has_codes:
            raise ArgumentError(f"{'`complete`' if complete else toolkit} needs `codes`")
        if not separator:
            raise ArgumentError("with no separator, nothing shows which pieces end a word")


def _check_for_codes(
    toolkit: str, selection: Selection, has_codes: bool, complete: bool, chooses_pieces: bool
) -> None:
    """Refuse options that do not go together, in an export that is given no tokenizer file."""
    if toolkit == "transformers":
        raise BpeError(
            "transformers needs ids, which codes lack; give a file that learn-tokenizer wrote, or "
            "pack the codes with their ids by exporting a tokenizer"
        )
    spelling = selection.model.spelling
    check_export(toolkit, has_codes, complete, spelling.byte_fallback, spelling.separator)
    check_coverage(selection.character_coverage)
    if selection.character_coverage < 1 and not selection.complete:
        raise ArgumentError("`character_coverage` needs `complete`")
    if toolkit == "fastbpe" and (chooses_pieces or complete):
        raise ArgumentError(
            "fastbpe gets only the codes, as it reads what get-vocab writes; give no other input, "
            "and nothing that adds or drops pieces"
        )
    if has_codes and not (complete or spelling.byte_fallback or toolkit in FROM_CODES):
        raise ArgumentError("`codes` are not used without `complete`; add that, or leave them out")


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
