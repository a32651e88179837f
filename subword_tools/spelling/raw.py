"""How the pieces of raw text are written, so that any line can be restored exactly.

    (Lowest  cost)  ->  (@@ <C> low@@ est @@<U+0020> cost @@)

Punctuation is cut from the letters, and takes the separator on the side where it touched them.
Unusual white space becomes escapes such as <U+0020>. With folded case, <C> and <U> restore
capitals.
`engine/python/spelling/raw_splitting.py` and `raw_restoring.py` define every byte.
"""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from subword_tools.engine import kernels
from subword_tools.engine.marks import CAPITAL, UPPER
from subword_tools.engine.unicode import ESCAPED, OTHER, Characters, characters, characters_with
from subword_tools.errors import ArgumentError
from subword_tools.spelling.base import ESCAPE_OR_CASE_PIECE, Joints, Spelling, Splitter
from subword_tools.spelling.byte_fallback import pieces_for_any_character, spell_unknown
from subword_tools.spelling.raw_splitters import (
    detach_separators,
    escaped_character,
    spell_unknown_escape,
)


@dataclass(frozen=True)
class RawSpelling(Spelling):
    """Writes raw text's pieces: `(lowest)` -> `(@@ low@@ est @@)`. See `Spelling` for details."""

    fold_case: bool = False
    # Only a tokenizer file has these two rules for cutting text. A codes file cannot hold them.
    joiners: str = ""  # characters that stay in the token before them, as a combining mark does
    punctuation_runs: bool = False  # punctuation is cut as digits are, so a run of it is one token

    is_exact = True

    def __post_init__(self) -> None:
        super().__post_init__()
        kinds = {characters().kind(character) for character in self.separator}
        if kinds != {OTHER} or "<" in self.separator or ">" in self.separator:
            raise ArgumentError(
                "for raw text, the `separator` must be punctuation or symbols other than < and >, "
                f"not {self.separator!r}"
            )

    @property
    def characters(self) -> Characters:
        """A table of which characters are letters, digits or punctuation, and of their case.

        The characters of the separator count as ones that are always escaped.
        """
        return characters_with(self.separator, self.joiners, self.punctuation_runs)

    def token_stages(self) -> list[kernels.Rewriter]:
        return [kernels.RawSplitter(self.characters.kinds, self.characters.cases, self.fold_case)]

    def can_stay_whole(self, text: str) -> bool:
        needs_an_escape = ESCAPED in map(self.characters.kind, text)
        return not needs_an_escape and not re.fullmatch(ESCAPE_OR_CASE_PIECE, text)

    def piece_splitters(self, known: Collection[bytes], undo_merges: Splitter) -> list[Splitter]:
        separator = self.separator_bytes
        splitters: list[Splitter] = [partial(detach_separators, known, separator), undo_merges]
        if self.byte_fallback:
            splitters.append(partial(spell_unknown, known, separator))
            splitters.append(partial(spell_unknown_escape, known, separator))
        return splitters

    def restorer(self, engine: Any = kernels) -> kernels.Restorer:
        kind = engine.RawRestorer
        return _restorer(kind, self.separator_bytes, self.byte_fallback, self.characters)

    def joints(self) -> Joints:
        return Joints(
            prefixes=(self.separator_bytes,),
            suffixes=(self.separator_bytes,),
            leading_pieces=(CAPITAL, UPPER),
            # The empty one is a separator that stands alone.
            space_pieces=(b"<U+0020>", b"<0x20>", b"<U+000D>", b"<0x0D>", b""),
        )

    def characters_of(self, piece: str) -> str:
        text = piece.removeprefix(self.separator).removesuffix(self.separator)
        if text.encode() in (CAPITAL, UPPER):
            return ""
        return escaped_character(text) or text

    def last_resorts(self) -> dict[str, str]:
        escaped = [each for each in map(chr, range(0x80)) if not self.can_stay_whole(each)]
        # A space has its fixed pieces, and a line end has none.
        others = pieces_for_any_character(self.separator, gaps=" \n", escaped=escaped)
        return {piece: piece for piece in self.fixed_pieces()} | others

    def fixed_pieces(self) -> list[str]:
        pieces = [self.separator, f"<U+0020>{self.separator}", f"{self.separator}<U+0020>"]
        if self.fold_case:
            pieces += [CAPITAL.decode(), UPPER.decode()]
        return pieces


@cache
def _restorer(
    kind: type[kernels.RawRestorer], separator: bytes, byte_fallback: bool, table: Characters
) -> kernels.RawRestorer:
    """Build the object that joins raw pieces into text. It is slow to build, so it is cached."""
    return kind(separator, byte_fallback, table.kinds, table.cases)
