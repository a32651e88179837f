"""The abstract class `Spelling`, whose methods the plain and raw spellings implement."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable
from functools import cache
from typing import Any, ClassVar, NamedTuple

from subword_tools.engine import kernels
from subword_tools.engine.marks import BAD_ESCAPE, STRAY_BYTE, Marked, Pair
from subword_tools.errors import ArgumentError, warn
from subword_tools.files.reading.blocks import Block
from subword_tools.model.counts import Counts
from subword_tools.model.merges import Merges, Mode
from subword_tools.spelling.byte_fallback import pieces_beyond_ascii

Part = tuple[str, bool]  # a part of a word, and whether it is to be kept whole
Splitter = Callable[[Marked], Iterable[Marked]]  # returns a piece, or smaller ones in its place

ESCAPE_OR_CASE_PIECE = r"<U\+[0-9A-F]{4,6}>|<[CU]>"  # only the raw spelling writes these


class Joints(NamedTuple):
    """The signs by which a written piece shares a word with its neighbour."""

    prefixes: tuple[bytes, ...]  # a piece that starts with one belongs to the word before it
    suffixes: tuple[bytes, ...]  # after a piece that ends with one, the word goes on
    leading_pieces: tuple[bytes, ...]  # whole pieces after which the word goes on too


class CompleteVocabulary(ABC):
    """Every piece that some merges can make, of any text in some alphabet."""

    pieces: dict[str, None]  # a set that keeps its order

    # True if an ordinary merge can add several pieces, so that it may not fit into a given size.
    has_wide_merges: ClassVar[bool]

    @abstractmethod
    def add(self, merge: Pair) -> None:
        """Add the pieces that one more merge can make."""


class Spelling(ABC):
    """A way to write pieces, and to read the text back from them.

    With `byte_fallback`, a piece that the vocabulary lacks is written as its bytes.
    """

    # True if the spelling itself cuts words into tokens. Other tools cannot then apply its codes.
    cuts_words: ClassVar[bool]

    def __init__(self, mode: Mode, separator: str, byte_fallback: bool) -> None:
        if "\n" in separator or "\r" in separator:
            raise ArgumentError("the separator cannot hold CR or LF, which would add lines")
        if byte_fallback and (not separator or " " in separator):
            raise ArgumentError(
                "byte fallback needs a separator that is not empty and holds no space"
            )
        self.mode = mode
        self.separator = separator
        self.separator_bytes = separator.encode()  # as the engine takes it
        self.byte_fallback = byte_fallback

    def with_byte_fallback(self) -> Spelling:
        """Return the same spelling, with byte fallback switched on."""
        return type(self)(self.mode, self.separator, byte_fallback=True)

    # Counting

    @abstractmethod
    def mark_gaps(self, text: bytes) -> bytes:
        """Turn any white space that gets pieces of its own into words, so that it is counted."""

    @abstractmethod
    def without_gaps(self, words: Counts) -> Counts:
        """Return the true words of a text that was counted after `mark_gaps`."""

    # Segmenting. `segment/pipeline.py` puts these stages in order.

    @abstractmethod
    def line_stages(self) -> list[kernels.Rewriter]:
        """Build the stages that must see whole lines."""

    @abstractmethod
    def token_stages(self) -> list[kernels.Rewriter]:
        """Build the stages that cut a word into tokens, before the merges."""

    @abstractmethod
    def can_stay_whole(self, text: str) -> bool:
        """Return True if the text, written as one piece, would be restored as it was."""

    @abstractmethod
    def restorable_parts(self, parts: Iterable[Part]) -> Iterable[Part]:
        """Return a word's parts, joining each that cannot stay whole to the text around it."""

    @abstractmethod
    def piece_splitters(self, known: Collection[bytes], undo_merges: Splitter) -> list[Splitter]:
        """Return the steps, in order, that split a piece until its parts are `known`."""

    def writer(self) -> kernels.Rewriter:
        """Return the last stage, which writes the separator in place of the marks on each piece."""
        return _writer(kernels.SeparatorWriter, self.separator_bytes)

    @abstractmethod
    def as_looked_up(self, marked_pieces: bytes) -> bytes:
        """Write marked pieces in the form that is sought in a vocabulary."""

    # Restoring

    def refuse_empty_separator(self) -> None:
        """Refuse to restore pieces that have no separator."""
        check_separator_is_visible(self.separator)

    @abstractmethod
    def restorer(self, engine: Any = kernels) -> kernels.Restorer:
        """Return the kernel that restores this spelling, from the engine in use or another."""

    def restore(self, pieces: bytes, name: str) -> bytes:
        """Return the text that the pieces spell. Warnings call it by its `name`."""
        text, oddities = self.restorer().restore(pieces)
        if oddities:
            self.warn_of(name, oddities)
        return text

    def warn_of(self, name: str, oddities: int) -> None:
        """Warn of the pieces that a restorer had to leave as they were."""
        if oddities & STRAY_BYTE:
            unit = "line" if self.cuts_words else "word"  # plain pieces cannot hold a space
            warn(f"{name}: byte pieces that spell no character of a {unit} stay as they are")
        if oddities & BAD_ESCAPE:
            warn(f"{name}: an escape for a line end, or for no character, stays as it is")

    @abstractmethod
    def restore_block(self, pieces: bytes, name: str) -> bytes:
        """Restore a block of a file, as `restore` does a string.

        If its last line has no LF and restores to nothing, the spelling may add an LF to keep it.
        """

    @abstractmethod
    def refuse_unrestorable(self, block: Block) -> None:
        """Refuse text whose words its pieces could not give back."""

    @abstractmethod
    def would_misread(self, pieces: bytes) -> bool:
        """Return True if the pieces seem to be those of raw text, and this spelling is another."""

    # Finding words and text in pieces

    @abstractmethod
    def joints(self) -> Joints:
        """Return what shows that two written pieces, side by side, belong to one word."""

    @abstractmethod
    def space_pieces(self) -> frozenset[bytes]:
        """Return the pieces, without their separators, that spell the white space between words."""

    @abstractmethod
    def start_of_word(self, line: str, previous_end: int | None) -> int:
        """Return where a word starts in its line, given where the one before it ended, if any."""

    @abstractmethod
    def length_in_line(self, piece: Marked) -> int:
        """Return how many characters of its line a piece stands for."""

    @abstractmethod
    def characters_of(self, piece: str) -> str:
        """Return the characters that a written piece stands for: `lo@@` -> `lo`."""

    @abstractmethod
    def is_escape(self, piece: str) -> bool:
        """Return True if a written piece names a character that cannot be written as itself."""

    # Vocabularies

    @abstractmethod
    def fixed_pieces(self) -> list[str]:
        """Return the pieces that any text may need, and that byte pieces cannot replace."""

    @abstractmethod
    def endings_of(self, character: str) -> list[str]:
        """Return what may follow an ASCII character that is a piece: the separator, or nothing."""

    def last_resorts(self) -> dict[str, str]:
        """Return the fewest pieces with which byte fallback can write any text.

        Each maps to the piece that may serve in its place. That differs only for an ASCII
        character, which needs one id whether it is written as itself or as its byte.
        """
        pieces = {piece: piece for piece in self.fixed_pieces()}
        for byte in range(0x80):
            character = chr(byte)
            for ending in self.endings_of(character):
                byte_piece = f"<0x{byte:02X}>{ending}"
                is_written = self.can_stay_whole(character)
                pieces[character + ending if is_written else byte_piece] = byte_piece
        return pieces | {piece: piece for piece in pieces_beyond_ascii(self.separator)}

    @abstractmethod
    def unmerged_characters(self, words: Counts) -> set[str]:
        """Return the characters of the words that need pieces, but never reach the merges."""

    @abstractmethod
    def complete_vocabulary(
        self, alphabet: Iterable[str], merges: Merges, protected: Iterable[str]
    ) -> CompleteVocabulary:
        """List every piece that the merges can make, and the protected strings.

        The characters are those of the strings in `alphabet`, and those of the merges.
        """


@cache
def _writer(kind: type[kernels.SeparatorWriter], separator: bytes) -> kernels.Rewriter:
    """Build a writer once for each engine and separator.

    A spelling cannot hold its writer, because it is pickled for Dask, and a kernel cannot be.
    """
    return kind(separator)


def check_separator_is_visible(separator: str) -> None:
    """Refuse the empty separator, with which pieces can be written but never restored."""
    if not separator:
        raise ArgumentError(
            "the separator cannot be empty: nothing would show where words were cut"
        )
