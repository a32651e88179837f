"""Warns when words are given in place of pieces, or pieces in place of words."""

from __future__ import annotations

from subword_tools.engine import kernels
from subword_tools.engine.marks import CUT
from subword_tools.errors import warn
from subword_tools.model.codes import Codes, merger_of
from subword_tools.model.foreign_files import foreign_style
from subword_tools.model.vocabulary import (
    Vocabulary,
    counts_of,
    frequencies_of,
    origin_of,
    words_of,
)

_SAMPLE = 1 << 16  # bytes


def warn_unless_segmented(vocabulary: Vocabulary, separator: bytes, codes: Codes | None) -> None:
    pieces, origin = words_of(vocabulary), origin_of(vocabulary)
    if any(piece.endswith(separator) for piece in pieces):
        return
    if style := foreign_style(pieces):
        warn(f"{origin}: its pieces look like {style}, so they will not match ours")
    elif len(pieces) >= 100 and _holds_words(vocabulary, codes):
        warn(
            f"{origin}: no entry ends in {separator.decode()!r}, so it lacks most pieces; "
            "use the vocabulary of the segmented text"
        )


def _holds_words(vocabulary: Vocabulary, codes: Codes | None) -> bool:
    """Enough merges leave every word whole, so a true vocabulary may have no separator either."""
    if codes is None:  # a word that is seen once is seldom merged whole
        return 4 * frequencies_of(vocabulary).count(1) > len(vocabulary)
    if len(codes) >= 50 and b"</w>" not in bytes(codes):  # as Hugging Face's, with its vocab.json
        return True
    merged = merger_of(codes).rewrite(b"\n".join(words_of(vocabulary))).split(b"\n")
    return 10 * sum(CUT in word for word in merged) > len(merged)


def already_segmented(text: bytes, separator: bytes, name: str) -> str | None:
    """The warning, if many words at the start of the text end in the separator."""
    start = text[:_SAMPLE]
    words = start.count(b" ") + start.count(b"\n")
    if kernels.count_separators(start, separator) <= max(words // 50, 2):
        return None
    return (
        f"{name}: many words end in {separator.decode()!r}, so the text seems to be segmented "
        "already; restore it first, with remove-bpe"
    )


def warn_if_segmented(words: Vocabulary, separator: bytes = b"@@") -> None:
    lines, _ = counts_of(words).words_and_counts(0, _SAMPLE)
    if warning := already_segmented(lines, separator, origin_of(words)):
        warn(warning)
