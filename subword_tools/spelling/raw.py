"""The raw spelling, from which any line comes back exactly.

    (Lowest  cost)  ->  (@@ <C> low@@ est @@<U+0020> cost @@)

Punctuation is cut from the letters, and takes the separator on the side where it touched them.
Unusual white space becomes escapes such as <U+0020>. With folded case, <C> and <U> restore
capitals. `engine/python/spelling/raw_splitting.py` and `raw_restoring.py` define every byte.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache, partial
from itertools import groupby
from typing import Any

from subword_tools.engine import kernels
from subword_tools.engine.marks import CAPITAL, UPPER, Marked, without_marks
from subword_tools.engine.unicode import ESCAPED, OTHER, Characters, characters, characters_with
from subword_tools.errors import ArgumentError
from subword_tools.files.reading.blocks import Block, keeping_last_line
from subword_tools.model.counts import Counts
from subword_tools.model.merges import Merges, Mode
from subword_tools.spelling.base import (
    ESCAPE_OR_CASE_PIECE,
    CompleteVocabulary,
    Joints,
    Part,
    Spelling,
    Splitter,
)
from subword_tools.spelling.byte_fallback import spell_unknown
from subword_tools.spelling.raw_vocabulary import (
    CompleteRawVocabulary,
    detach_separators,
    escaped_character,
    spell_unknown_escape,
)


class RawSpelling(Spelling):
    """Writes `(@@ low@@ est @@)`. `Spelling` says what each method is for."""

    cuts_words = True

    def __init__(self, mode: Mode, separator: str, byte_fallback: bool) -> None:
        super().__init__(mode, separator, byte_fallback)
        kinds = {characters().kind(character) for character in self.separator}
        if kinds != {OTHER} or "<" in self.separator or ">" in self.separator:
            raise ArgumentError(
                "for raw text, the `separator` must be punctuation or symbols other than < and >, "
                f"not {self.separator!r}"
            )

    @property
    def characters(self) -> Characters:
        """The kind and case of each character. Those of the separator are always escaped."""
        return characters_with(self.separator, self.mode.joiners, self.mode.punctuation_runs)

    def mark_gaps(self, text: bytes) -> bytes:
        return kernels.GapMarker().rewrite(text)

    def without_gaps(self, words: Counts) -> Counts:
        return words.recount(without_marks)

    def line_stages(self) -> list[kernels.Rewriter]:
        return [kernels.GapMarker()]

    def token_stages(self) -> list[kernels.Rewriter]:
        return [
            kernels.RawSplitter(self.characters.kinds, self.characters.cases, self.mode.fold_case)
        ]

    def can_stay_whole(self, text: str) -> bool:
        needs_an_escape = ESCAPED in map(self.characters.kind, text)
        return not needs_an_escape and not re.fullmatch(ESCAPE_OR_CASE_PIECE, text)

    def restorable_parts(self, parts: Iterable[Part]) -> Iterator[Part]:
        def stays_whole(part: Part) -> bool:
            text, is_kept = part
            return is_kept and self.can_stay_whole(text)

        for is_kept, neighbours in groupby(parts, key=stays_whole):
            texts = [text for text, _ in neighbours]
            if is_kept:
                yield from ((text, True) for text in texts)
            else:
                yield "".join(texts), False

    def piece_splitters(self, known: Collection[bytes], undo_merges: Splitter) -> list[Splitter]:
        separator = self.separator_bytes
        splitters: list[Splitter] = [partial(detach_separators, known, separator), undo_merges]
        if self.byte_fallback:
            splitters.append(partial(spell_unknown, known, separator))
            splitters.append(partial(spell_unknown_escape, known, separator))
        return splitters

    def as_looked_up(self, marked_pieces: bytes) -> bytes:
        return self.writer().rewrite(marked_pieces)

    def restorer(self, engine: Any = kernels) -> kernels.Restorer:
        kind = engine.RawRestorer
        return _restorer(kind, self.separator_bytes, self.byte_fallback, self.characters)

    def restore_block(self, pieces: bytes, name: str) -> bytes:
        # A last line of only case pieces or separators restores to nothing, and must not vanish.
        return keeping_last_line(pieces, self.restore(pieces, name))

    def refuse_unrestorable(self, block: Block) -> None:
        pass  # the separator's characters are escaped

    def would_misread(self, pieces: bytes) -> bool:
        return False

    def joints(self) -> Joints:
        return Joints(
            prefixes=(self.separator_bytes,),
            suffixes=(self.separator_bytes,),
            leading_pieces=(CAPITAL, UPPER),
        )

    def space_pieces(self) -> frozenset[bytes]:
        # The empty one is a separator that stands alone.
        return frozenset([b"<U+0020>", b"<0x20>", b"<U+000D>", b"<0x0D>", b""])

    def start_of_word(self, line: str, previous_end: int | None) -> int:
        # All white space has pieces of its own, except one space between two words.
        return 0 if previous_end is None else previous_end + 1

    def length_in_line(self, piece: Marked) -> int:
        text = piece.text.decode()
        return len(_characters_meant_by(text) if piece.kept else text)

    def characters_of(self, piece: str) -> str:
        return _characters_meant_by(piece.removeprefix(self.separator).removesuffix(self.separator))

    def is_escape(self, piece: str) -> bool:
        return "<U+" in piece

    def fixed_pieces(self) -> list[str]:
        pieces = [self.separator, f"<U+0020>{self.separator}", f"{self.separator}<U+0020>"]
        if self.mode.fold_case:
            pieces += [CAPITAL.decode(), UPPER.decode()]
        return pieces

    def endings_of(self, character: str) -> list[str]:
        if character in " \n":  # a space has its fixed pieces, and a line end has none
            return []
        is_always_a_whole_token = self.characters.kind(character) == ESCAPED
        return [""] if is_always_a_whole_token else [self.separator, ""]

    def unmerged_characters(self, words: Counts) -> set[str]:
        alphabet = set(without_marks(words.lines()).decode())
        return {character for character in alphabet if self.characters.kind(character) == ESCAPED}

    def complete_vocabulary(
        self, alphabet: Iterable[str], merges: Merges, protected: Iterable[str]
    ) -> CompleteVocabulary:
        complete = CompleteRawVocabulary(
            self.fixed_pieces(), alphabet, merges, self.separator, self.characters
        )
        complete.pieces.update(dict.fromkeys(filter(self.can_stay_whole, protected)))
        return complete


def _characters_meant_by(text: str) -> str:
    """Return what a piece with no separator stands for: `<U+0041>` is `A`, and `<C>` nothing."""
    if text.encode() in (CAPITAL, UPPER):
        return ""
    return escaped_character(text) or text


@cache
def _restorer(
    kind: type[kernels.RawRestorer], separator: bytes, byte_fallback: bool, table: Characters
) -> kernels.RawRestorer:
    """Build a restorer once for each engine and spelling, since its case tables take time."""
    return kind(separator, byte_fallback, table.kinds, table.cases)
