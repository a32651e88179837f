"""Vocabularies and codes, in the formats of translation toolkits."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Mapping
from itertools import chain
from typing import NamedTuple

from subword_tools.engine.marks import END_OF_WORD
from subword_tools.errors import ArgumentError, BpeError, warn
from subword_tools.files.inputs import Source
from subword_tools.model.codes import Codes, as_codes
from subword_tools.model.mix_ups import warn_unless_segmented
from subword_tools.model.vocabulary import Vocabulary, as_vocabulary, origin_of
from subword_tools.segment.byte_fallback import byte_pieces
from subword_tools.segment.raw_text import check_raw_separator
from subword_tools.segment.raw_vocabulary import complete_vocabulary, fixed_pieces, text_of_piece
from subword_tools.segment.separators import encode_separator

Counts = Mapping[str, int]  # of pieces, in the order of their ids

FROM_CODES = ("huggingface", "fastbpe")  # these tools segment text themselves

_NAMED = 10  # a warning lists at most this many pieces
# A JSON string is valid YAML, except for these characters. YAML forbids them or breaks the line.
_NOT_YAML = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_ESCAPED_IN_YAML = re.compile(f"[\0-\x1f]|{_NOT_YAML.pattern}")
_OPENNMT_DEFAULT_SIZE = 32768
_LONGEST_PLAIN_KEY = 1000  # bytes; YAML looks only 1024 characters ahead for a key's colon


def export(
    toolkit: str,
    pieces: Counts | Source | None = None,
    *,
    codes: Codes | Source | None = None,
    complete: bool = False,
    byte_fallback: bool = False,
    separator: str = "@@",
) -> str:
    """The content of the file that a toolkit reads, from a vocabulary of pieces or from codes.

    `complete` adds every piece that the codes can make, and `byte_fallback` the byte pieces.
    """
    check_export(toolkit, codes is not None, complete, byte_fallback, separator)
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
    counts = _read_pieces(pieces, separator, codes)
    if codes is not None and toolkit == "huggingface":
        return export_huggingface(counts, codes, separator)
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


def _ids(counts: Counts) -> dict[str, int]:
    return {piece: number for number, piece in enumerate(counts)}


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, indent=1) + "\n"


def _yaml(ids: Mapping[str, int]) -> str:
    def entry(piece: str, number: int) -> str:
        key = json.dumps(piece, ensure_ascii=False)
        key = _NOT_YAML.sub(lambda match: f"\\u{ord(match[0]):04X}", key)
        if len(key.encode()) > _LONGEST_PLAIN_KEY:
            return f"? {key}\n: {number}\n"
        return f"{key}: {number}\n"

    return "".join(entry(*item) for item in ids.items())


def _lines(template: str) -> Callable[[Counts], str]:
    return lambda counts: "".join(template.format(*entry) for entry in counts.items())


class Format(NamedTuple):
    write: Callable[[Counts], str]
    specials: str  # the toolkit's own tokens, which take the first ids
    lists_specials: bool
    splits: str = "text"  # at any Unicode whitespace, so it never looks up a piece that has some
    omits_spaced: bool = False  # the toolkit would misread the line of such a piece


VOCABULARY_FORMATS = {
    "fairseq": Format(_lines("{} {}\n"), "<s> <pad> </s> <unk>", False),
    "marian": Format(lambda counts: _yaml(_ids(counts)), "</s> <unk>", True, splits=""),
    "sockeye": Format(lambda counts: _json(_ids(counts)), "<pad> <unk> <s> </s>", True),
    "opennmt": Format(_lines("{}\t{}\n"), "<unk> <blank> <s> </s>", False, "its vocabulary", True),
    "joeynmt": Format(_lines("{}\n"), "<unk> <pad> <s> </s>", True, omits_spaced=True),
}


def export_vocabulary(counts: Counts, toolkit: str) -> str:
    form = VOCABULARY_FORMATS[toolkit]
    specials = form.specials.split()
    spaced = [piece for piece in counts if form.splits and piece.split() != [piece]]
    if spaced:
        warn(
            f"{toolkit} splits {form.splits} at any whitespace, so it cannot look up "
            f"{_some(spaced)}{', which the export leaves out' if form.omits_spaced else ''}; "
            "replace such characters with spaces before learning"
        )
    left_out = {*specials, *(spaced if form.omits_spaced else [])}
    body = {piece: count for piece, count in counts.items() if piece not in left_out}
    if toolkit == "opennmt" and len(body) > _OPENNMT_DEFAULT_SIZE:
        warn(
            f"OpenNMT-py and eole keep only {_OPENNMT_DEFAULT_SIZE} of these {len(body)} entries, "
            "unless src_vocab_size and tgt_vocab_size are raised"
        )
    if toolkit == "marian" and (escaped := [*filter(_ESCAPED_IN_YAML.search, body)]):
        warn(f"Marian reads {_some(escaped)} rightly, but CTranslate2's converter misreads them")
    return form.write(dict.fromkeys(specials if form.lists_specials else [], 0) | body)


def _some(pieces: list[str]) -> str:
    more = f" and {len(pieces) - _NAMED} more" if len(pieces) > _NAMED else ""
    return ", ".join(map(repr, pieces[:_NAMED])) + more


def export_huggingface(counts: Counts, codes: Codes, separator: str) -> str:
    """A `tokenizer.json`. Its tokens are our symbols: `lo` for `lo@@`, and `w</w>` for `w`."""
    merges = _distinct_merges(codes, "huggingface")
    symbols = (
        piece.removesuffix(separator)
        if piece.endswith(separator) and piece != separator
        else piece + END_OF_WORD
        for piece in extended(counts, codes, True, False, separator)
    )
    in_merges = (symbol for left, right in merges for symbol in (left, right, left + right))
    return _json(
        {
            "version": "1.0",
            "added_tokens": [],  # or <unk> in a text would be cut out of its word
            "pre_tokenizer": {
                "type": "Split",
                "pattern": {"Regex": r"[ \r\n]"},
                "behavior": "Removed",
                "invert": False,
            },
            "decoder": {"type": "BPEDecoder", "suffix": END_OF_WORD},
            "model": {
                "type": "BPE",
                "unk_token": "<unk>",
                "end_of_word_suffix": END_OF_WORD,
                "vocab": _ids(dict.fromkeys(chain(["<unk>"], symbols, in_merges), 0)),
                "merges": merges,
            },
        }
    )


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
