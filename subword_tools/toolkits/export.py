"""Vocabularies and codes, in the formats of translation toolkits."""

from __future__ import annotations

from collections.abc import Mapping

from subword_tools.errors import ArgumentError, BpeError, warn
from subword_tools.files.inputs import Source
from subword_tools.model.codes import Codes, as_codes
from subword_tools.model.mix_ups import warn_unless_segmented
from subword_tools.model.vocabulary import Vocabulary, as_vocabulary, origin_of
from subword_tools.segment.byte_fallback import byte_pieces
from subword_tools.segment.raw_text import check_raw_separator
from subword_tools.segment.raw_vocabulary import complete_vocabulary, fixed_pieces, text_of_piece
from subword_tools.segment.separators import encode_separator
from subword_tools.toolkits import huggingface
from subword_tools.toolkits.id_table import Ids, read_id_table
from subword_tools.toolkits.vocabulary_files import VOCABULARY_FORMATS, Counts, export_vocabulary

FROM_CODES = ("huggingface", "fastbpe")  # these tools segment text themselves


def export(
    toolkit: str,
    pieces: Counts | Source | None = None,
    *,
    codes: Codes | Source | None = None,
    complete: bool = False,
    byte_fallback: bool = False,
    separator: str = "@@",
    ids: Ids | None = None,
    ids_toolkit: str | None = None,
) -> str:
    """The content of the file that a toolkit reads, from a vocabulary of pieces or from codes.

    `complete` adds every piece that the codes can make, and `byte_fallback` the byte pieces.
    For Hugging Face, a trained model's `ids` may replace the pieces, as `Encoder` reads them.
    """
    check_export(toolkit, codes is not None, complete, byte_fallback, separator)
    if ids is None and ids_toolkit is not None:
        raise ArgumentError("`ids_toolkit` says how to number the `ids`, so give those too")
    if ids is not None and (toolkit != "huggingface" or pieces is not None or complete):
        raise ArgumentError(
            "`ids` are only for huggingface, with no other pieces and no `complete`"
        )
    used = complete or byte_fallback or toolkit in FROM_CODES
    codes = as_codes(codes) if codes is not None and used else None
    if codes is not None and codes.raw:
        check_raw_separator(separator)
        if toolkit in FROM_CODES:
            raise ArgumentError(
                f"{toolkit} cannot split raw text as these codes need; segment with apply-bpe, and "
                "export the vocabulary in another format"
            )
    if codes is not None and toolkit == "fastbpe":
        return export_fastbpe(codes)
    if codes is not None and ids is not None:
        table = read_id_table(ids, ids_toolkit, separator)
        return huggingface.with_ids_of(table, _distinct_merges(codes, toolkit), separator)
    counts = _read_pieces(pieces, separator, codes)
    if codes is not None and toolkit == "huggingface":
        every = extended(counts, codes, True, False, separator)
        return huggingface.with_new_ids(every, _distinct_merges(codes, toolkit), separator)
    return export_vocabulary(extended(counts, codes, complete, byte_fallback, separator), toolkit)


def check_export(
    toolkit: str, has_codes: bool, complete: bool, byte_fallback: bool, separator: str
) -> None:
    if toolkit not in (names := [*VOCABULARY_FORMATS, *FROM_CODES]):
        raise ArgumentError(f"`toolkit` must be one of {', '.join(names)}, not {toolkit!r}")
    encode_separator(separator, byte_fallback)
    if byte_fallback and toolkit in FROM_CODES:
        raise ArgumentError(f"{toolkit} segments text itself, and never into our byte pieces")
    if complete or toolkit in FROM_CODES:
        if not has_codes:
            raise ArgumentError(f"{'`complete`' if complete else toolkit} needs `codes`")
        if not separator:
            raise ArgumentError("with no separator, nothing shows which pieces end a word")


def _read_pieces(given: Counts | Source | None, separator: str, codes: Codes | None) -> Vocabulary:
    if given is None or isinstance(given, Mapping):
        pieces = as_vocabulary(given if given is not None else {})
    else:
        pieces = Vocabulary.load(given, separator=separator)
    if not pieces and codes is None:
        raise BpeError(f"{origin_of(pieces)}: no pieces to export; give what get-vocab wrote")
    if not pieces:
        warn(f"{origin_of(pieces)}: no pieces, so the export has only the characters of the codes")
    warn_unless_segmented(pieces, separator.encode(), codes)
    return pieces


def extended(
    counts: Counts, codes: Codes | None, complete: bool, byte_fallback: bool, separator: str
) -> Counts:
    """Add the complete vocabulary and the byte pieces, as asked. Each addition counts once."""
    raw = codes is not None and codes.raw
    added = dict.fromkeys(byte_pieces(separator) if byte_fallback else [])
    if codes is not None and complete:
        seen = [
            text_of_piece(piece, separator) if raw else piece.removesuffix(separator) or piece
            for piece in counts
            if piece not in added
        ]
        added = complete_vocabulary(seen, codes, separator).pieces | added
    elif codes is not None and raw:  # byte fallback cannot spell these
        added = dict.fromkeys(fixed_pieces(separator, codes.fold_case)) | added
    return {**counts, **{piece: 1 for piece in added if piece not in counts}}


def export_fastbpe(codes: Codes) -> str:
    """fastBPE reads a frequency after each merge and never uses it. Codes hold none, so it is 0."""
    merges = _distinct_merges(codes, "fastbpe")
    if len({left + right for left, right in merges}) < len(merges):
        warn("two merges spell the same symbol, and fastBPE stops at such codes; learn them anew")
    return "".join(f"{left} {right} 0\n" for left, right in merges)


def _distinct_merges(codes: Codes, toolkit: str) -> list[tuple[str, str]]:
    if codes.version == "0.1":
        raise BpeError(f"{toolkit} cannot apply codes of version 0.1; learn them anew")
    return list(dict.fromkeys(codes))
