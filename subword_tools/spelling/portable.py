"""The portable spelling, which SentencePiece and Hugging Face's tokenizers write too.

    Lowest  cost, 山  ->  ▁Low est ▁ ▁cost , ▁ <0xE5> <0xB1> <0xB1>

Each space becomes ▁, and so does the start of a line. A character with no id becomes its bytes.
Nothing else marks a cut, so the pieces are simply joined to get the line back.
`engine/python/spelling/portable.py` defines every byte.
"""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from typing import Any

from subword_tools.engine import kernels
from subword_tools.engine.marks import WORD_START, Marked
from subword_tools.engine.unicode import LETTER, characters_with
from subword_tools.spelling.base import Joints, Spelling, Splitter
from subword_tools.spelling.byte_fallback import BYTE_PIECE, as_byte_pieces

# Toolkits split or strip their vocabularies at white space, at control characters and at these two,
# so no piece holds any of them.
_TOOLKITS_MARKS = "\ufeff\uffe8"
ALWAYS_BYTES = rf"[\s\0-\x1f\x7f-\x9f{_TOOLKITS_MARKS}]"
# Much Burmese is typed in the Zawgyi encoding, in which a mark or a digit may start a word.
_MYANMAR = range(0x1000, 0x10A0)
BYTE_PIECES = [f"<0x{byte:02X}>" for byte in range(256)]


@dataclass(frozen=True)
class PortableSpelling(Spelling):
    """Writes `▁low est ▁cost`. `Spelling` says what each method is for."""

    separator: str = ""
    byte_fallback: bool = True
    joiners: str = ""  # for learning: characters that may share a piece with the letter before them

    is_exact = True
    is_portable = True

    def __post_init__(self) -> None:
        """Check nothing, as this spelling has no separator to choose."""

    def refuse_unless_restorable(self) -> None:
        """Refuse nothing, as ▁ shows where each word starts."""

    def token_stages(self) -> list[kernels.Rewriter]:
        return [kernels.WordStarter()]

    def cutter(self) -> kernels.Rewriter:
        """Build the stage that cuts words for learning, so no piece is a word and its comma."""
        table = characters_with(WORD_START + _TOOLKITS_MARKS, self.joiners, punctuation_runs=True)
        kinds = bytearray(table.kinds)
        kinds[_MYANMAR.start : _MYANMAR.stop] = bytes([LETTER]) * len(_MYANMAR)
        return kernels.WordCutter(bytes(kinds))

    def can_stay_whole(self, text: str) -> bool:
        needs_bytes = WORD_START in text or re.search(ALWAYS_BYTES, text)
        return not needs_bytes and not re.fullmatch(BYTE_PIECE, text.encode())

    def piece_splitters(self, known: Collection[bytes], undo_merges: Splitter) -> list[Splitter]:
        return [partial(_spell_unknown_character, known)]

    def restorer(self, engine: Any = kernels) -> kernels.Restorer:
        restorer: kernels.Restorer = engine.PortableRestorer()
        return restorer

    def joints(self) -> Joints:
        return Joints(word_start=WORD_START.encode(), space_pieces=(WORD_START.encode(),))

    def characters_of(self, piece: str) -> str:
        return piece.removeprefix(WORD_START)

    def last_resorts(self) -> dict[str, str]:
        return {piece: piece for piece in [*BYTE_PIECES, WORD_START]}


def _spell_unknown_character(known: Collection[bytes], piece: Marked) -> list[Marked]:
    """Write a piece that has no id as its bytes. It is one character, as every merge has an id."""
    return [piece] if piece.text in known else as_byte_pieces(piece, piece.text)
