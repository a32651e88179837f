"""Writes pieces as subword-nmt does: a separator follows each piece but a word's last.

    lowest cost  ->  low@@ est cost

A word is one token, and white space gets no pieces.
"""

from __future__ import annotations

from collections.abc import Collection
from functools import partial
from typing import Any

from subword_tools.engine import kernels
from subword_tools.spelling.base import Joints, Spelling, Splitter
from subword_tools.spelling.byte_fallback import pieces_for_any_character, spell_unknown


class PlainSpelling(Spelling):
    """Writes plain text's pieces: `lowest` -> `low@@ est`. `Spelling` describes each method."""

    is_exact = False

    def token_stages(self) -> list[kernels.Rewriter]:
        return []

    def can_stay_whole(self, text: str) -> bool:
        return not (len(self.separator) > 1 and text.endswith(self.separator))

    def piece_splitters(self, known: Collection[bytes], undo_merges: Splitter) -> list[Splitter]:
        splitters = [undo_merges]
        if self.byte_fallback:
            splitters.append(partial(spell_unknown, known, self.separator_bytes))
        return splitters

    def restorer(self, engine: Any = kernels) -> kernels.Restorer:
        restorer: kernels.Restorer = engine.PlainRestorer(self.separator_bytes, self.byte_fallback)
        return restorer

    def joints(self) -> Joints:
        return Joints(suffixes=(self.separator_bytes,))

    def characters_of(self, piece: str) -> str:
        return piece.removesuffix(self.separator) or piece

    def last_resorts(self) -> dict[str, str]:
        return pieces_for_any_character(self.separator, gaps=" \r\n", escaped=())
