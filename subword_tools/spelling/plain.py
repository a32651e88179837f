"""The plain spelling, which is subword-nmt's: a separator follows each piece but a word's last.

    lowest cost  ->  low@@ est cost

A word is one token, and white space gets no pieces.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from functools import partial
from typing import Any

from subword_tools.engine import kernels
from subword_tools.engine.marks import GLUE, Marked
from subword_tools.errors import BpeError
from subword_tools.files.reading.blocks import Block
from subword_tools.model.counts import Counts
from subword_tools.model.merges import Merges
from subword_tools.spelling.base import (
    ESCAPE_OR_CASE_PIECE,
    CompleteVocabulary,
    Joints,
    Part,
    Spelling,
    Splitter,
)
from subword_tools.spelling.byte_fallback import spell_unknown
from subword_tools.spelling.plain_vocabulary import CompletePlainVocabulary

_SAMPLE = 1 << 16  # bytes


class PlainSpelling(Spelling):
    """Writes `low@@ est`. `Spelling` says what each method is for."""

    cuts_words = False

    def mark_gaps(self, text: bytes) -> bytes:
        return text

    def without_gaps(self, words: Counts) -> Counts:
        return words

    def line_stages(self) -> list[kernels.Rewriter]:
        return []

    def token_stages(self) -> list[kernels.Rewriter]:
        return []

    def can_stay_whole(self, text: str) -> bool:
        return not (len(self.separator) > 1 and text.endswith(self.separator))

    def restorable_parts(self, parts: Iterable[Part]) -> Iterable[Part]:
        return parts

    def piece_splitters(self, known: Collection[bytes], undo_merges: Splitter) -> list[Splitter]:
        splitters = [undo_merges]
        if self.byte_fallback:
            splitters.append(partial(spell_unknown, known, self.separator_bytes))
        return splitters

    def as_looked_up(self, marked_pieces: bytes) -> bytes:
        # As in subword-nmt, a piece just before a glossary's match must be looked up without its
        # separator, which the vocabulary filter does. Put a space in each such piece, so that it
        # matches no entry here and is always passed to that filter.
        marked_pieces = marked_pieces.replace(GLUE, b" ")
        return self.writer().rewrite(marked_pieces)

    def restorer(self, engine: Any = kernels) -> kernels.Restorer:
        restorer: kernels.Restorer = engine.PlainRestorer(self.separator_bytes, self.byte_fallback)
        return restorer

    def restore_block(self, pieces: bytes, name: str) -> bytes:
        return self.restore(pieces, name)

    def refuse_unrestorable(self, block: Block) -> None:
        # A word that ends in the separator is cut inside it, which needs two characters and no gap.
        separator = self.separator_bytes
        can_be_cut = len(self.separator) > 1 and " " not in self.separator
        if (
            can_be_cut
            or not separator.strip()
            or not kernels.count_separators(block.data, separator)
        ):
            return
        for index, line in enumerate(block.data.split(b"\n")):
            if kernels.count_separators(line, separator):
                raise BpeError(
                    f"{block.place(index)}: a word ends in {self.separator!r}, and would be joined "
                    "to the next when it is restored; choose another `separator`"
                )

    def would_misread(self, pieces: bytes) -> bool:
        return _looks_raw(pieces, self.separator_bytes)

    def joints(self) -> Joints:
        return Joints(prefixes=(), suffixes=(self.separator_bytes,), leading_pieces=())

    def space_pieces(self) -> frozenset[bytes]:
        return frozenset()

    def start_of_word(self, line: str, previous_end: int | None) -> int:
        start = previous_end or 0
        while line[start] in " \r":
            start += 1
        return start

    def length_in_line(self, piece: Marked) -> int:
        return len(piece.text.decode())

    def characters_of(self, piece: str) -> str:
        return piece.removesuffix(self.separator) or piece

    def is_escape(self, piece: str) -> bool:
        return False

    def fixed_pieces(self) -> list[str]:
        return []

    def endings_of(self, character: str) -> list[str]:
        return [] if character in " \r\n" else [self.separator, ""]

    def unmerged_characters(self, words: Counts) -> set[str]:
        return set()

    def complete_vocabulary(
        self, alphabet: Iterable[str], merges: Merges, protected: Iterable[str]
    ) -> CompleteVocabulary:
        return CompletePlainVocabulary(alphabet, merges, self.separator, protected)


def _looks_raw(pieces: bytes, separator: bytes) -> bool:
    """Return True if over 2% of the first pieces are of kinds that only the raw spelling writes."""
    start = pieces[:_SAMPLE]
    whole = re.escape(separator)
    first_byte = re.escape(separator[:1])
    after_a_separator = rb"%s(?!%s|%s)[^ \r\n]" % (whole, whole, first_byte)  # `@@,` but not `@@@`
    only_raw = rb"(?<![^ \n])(?:%s|%s)" % (after_a_separator, ESCAPE_OR_CASE_PIECE.encode())
    all_pieces = start.count(b" ") + start.count(b"\n") + 1
    return 50 * len(re.findall(only_raw, start)) > all_pieces
