"""Vocabularies and codes, in the formats of translation toolkits."""

from __future__ import annotations

from collections.abc import Mapping

from subword_tools.errors import ArgumentError, BpeError, warn
from subword_tools.files.inputs import Source
from subword_tools.model.alphabet import check_coverage
from subword_tools.model.codes import Codes, as_codes
from subword_tools.model.mix_ups import warn_unless_segmented
from subword_tools.model.vocabulary import Vocabulary, as_vocabulary, origin_of
from subword_tools.segment.protected_strings import read_protected
from subword_tools.segment.raw_text import check_raw_separator
from subword_tools.segment.separators import encode_separator
from subword_tools.toolkits import huggingface
from subword_tools.toolkits.id_table import Ids, read_id_table
from subword_tools.toolkits.selection import Selection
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
    protect: Source | None = None,
    character_coverage: float = 1.0,
    min_count: int = 0,
    ids: Ids | None = None,
    ids_toolkit: str | None = None,
) -> str:
    """The content of the file that a toolkit reads, from a vocabulary of pieces or from codes.

    `complete` adds every piece that the codes can make, and `byte_fallback` the byte pieces.
    The strings in `protect` are always listed. `min_count` and `character_coverage` drop rare ones.
    For Hugging Face, a trained model's `ids` may replace the pieces, as `Encoder` reads them.
    """
    check_export(toolkit, codes is not None, complete, byte_fallback, separator)
    _check_choices(
        toolkit, pieces, complete, protect, character_coverage, min_count, ids, ids_toolkit
    )
    codes = (
        as_codes(codes)
        if codes is not None and uses_codes(toolkit, complete, byte_fallback)
        else None
    )
    if codes is not None and codes.raw:
        check_raw_separator(separator)
        if toolkit in FROM_CODES:
            raise ArgumentError(
                f"{toolkit} cannot split raw text as these codes need; segment with apply-bpe, and "
                "export the vocabulary in another format"
            )
    if codes is not None and toolkit == "fastbpe":
        return export_fastbpe(codes)
    protected = read_protected(protect)
    if codes is not None and ids is not None:
        table = read_id_table(ids, ids_toolkit, separator)
        return huggingface.with_ids_of(
            table, _distinct_merges(codes, toolkit), separator, protected
        )

    complete = complete or toolkit == "huggingface"
    selection = Selection(
        codes, separator, protected, complete, byte_fallback, character_coverage, min_count
    )
    if not (counts := selection.apply(_read_pieces(pieces, separator, codes))) and min_count:
        raise BpeError(f"no piece is seen {min_count} times; lower `min_count`")
    if codes is not None and toolkit == "huggingface":
        return huggingface.with_new_ids(
            counts, _distinct_merges(codes, toolkit), separator, protected
        )
    return export_vocabulary(counts, toolkit)


def uses_codes(toolkit: str, complete: bool, byte_fallback: bool) -> bool:
    return complete or byte_fallback or toolkit in FROM_CODES


def _check_choices(
    toolkit: str,
    pieces: object,
    complete: bool,
    protect: object,
    coverage: float,
    min_count: int,
    ids: object,
    ids_toolkit: str | None,
) -> None:
    check_coverage(coverage)
    if coverage < 1 and not (complete or toolkit == "huggingface"):
        raise ArgumentError("`character_coverage` needs `complete`")
    if toolkit == "fastbpe" and (protect is not None or min_count):
        raise ArgumentError(
            "fastbpe gets only the codes, so give neither `protect` nor `min_count`"
        )
    if ids is None and ids_toolkit is not None:
        raise ArgumentError("`ids_toolkit` says how to number the `ids`, so give those too")
    if ids is not None and toolkit != "huggingface":
        raise ArgumentError("`ids` are only for huggingface")
    if ids is not None and (pieces is not None or complete or min_count or coverage < 1):
        raise ArgumentError(
            "`ids` list the pieces, so give no other input and nothing that adds or drops any"
        )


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
