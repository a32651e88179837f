"""Notices when words are given in place of pieces, or pieces in place of words."""

import re

from subword_tools.engine import kernels
from subword_tools.engine.marks import CUT
from subword_tools.errors import BpeError, warn
from subword_tools.model.counts import Counts
from subword_tools.model.formats.foreign_files import foreign_style
from subword_tools.model.merges import Merges

_SAMPLE = 1 << 16  # bytes


def refuse_unless_segmented(vocabulary: Counts, separator: bytes, merges: Merges | None) -> None:
    """Refuse a vocabulary that lists words, or another tool's pieces, in place of our pieces."""
    pieces = vocabulary.words()
    if any(piece.endswith(separator) for piece in pieces):
        return
    if style := foreign_style(pieces):
        raise BpeError(
            f"{vocabulary.name}: its pieces look like {style}; give the vocabulary of text that "
            "apply-bpe has segmented"
        )
    if len(pieces) >= 100 and _holds_words(vocabulary, merges):
        raise BpeError(
            f"{vocabulary.name}: no entry ends in {separator.decode()!r}, so it seems to list "
            "words; give the vocabulary of the segmented text or, if it is meant, add such an entry"
        )


def _holds_words(vocabulary: Counts, merges: Merges | None) -> bool:
    """Return True if a vocabulary with no separator seems to list words that were never segmented.

    The lack of a separator does not prove that, since enough merges leave every word whole.
    """
    if merges is None:  # a word that is seen once is seldom merged whole
        seen_once = vocabulary.frequencies().count(1)
        return seen_once > len(vocabulary) / 4
    if len(merges) >= 50 and b"</w>" not in merges.lines:  # as Hugging Face's, with its vocab.json
        return True
    merged = merges.stage().rewrite(vocabulary.lines()).split(b"\n")
    still_cut = sum(CUT in word for word in merged)
    return still_cut > len(vocabulary) / 10


def warn_if_already_segmented(text: bytes, separator: bytes, name: str) -> bool:
    """Warn if a text seems to be segmented, as when many words end in `@@`. Return True if so."""
    start = text[:_SAMPLE]
    words = start.count(b" ") + start.count(b"\n")
    if kernels.count_separators(start, separator) > max(words // 50, 2):
        warn(
            f"{name}: many words end in {separator.decode()!r}, so the text seems to be segmented "
            "already; restore it first, with remove-bpe"
        )
    elif are_sentencepieces(start):
        warn(
            f"{name}: many words start with ▁, so the text seems to be segmented already, as by "
            "SentencePiece; restore it first"
        )
    else:
        return False
    return True


def are_sentencepieces(text: bytes) -> bool:
    """Tell whether a text seems to be SentencePiece's output, in which many words start with ▁."""
    start = text[:_SAMPLE]
    words = start.count(b" ") + start.count(b"\n")
    marked = re.findall("[ \n]▁[^ \r\n]".encode(), b" " + start)
    return len(marked) > max(words // 10, 2)


def warn_if_segmented(words: Counts, separator: bytes = b"@@") -> None:
    """Warn if the counted words seem to be pieces."""
    warn_if_already_segmented(words.lines(limit=_SAMPLE), separator, words.name)
