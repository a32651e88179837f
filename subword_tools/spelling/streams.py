"""Restores a line piece by piece, while a model is still writing it.

Each piece gives the text that no later piece can change. Joined, those texts are exactly what
`Spelling.restore` gives for the whole line.
"""

from __future__ import annotations

import codecs
import re
from abc import ABC, abstractmethod
from collections.abc import Callable

from subword_tools.engine.python.raw_restoring import RawRestorer, RestoredLine
from subword_tools.spelling.byte_fallback import BYTE_PIECE


class PieceStream(ABC):
    """Restores one line. This class gathers byte pieces into characters, for both spellings."""

    def __init__(self, separator: bytes, byte_fallback: bool) -> None:
        self.separator = separator
        self._byte_piece = re.compile(BYTE_PIECE + b"(%s)?" % re.escape(separator))
        self._byte_fallback = byte_fallback
        self._decoder = codecs.getincrementaldecoder("utf-8")("surrogateescape")

    def add(self, piece: bytes) -> bytes:
        """Take the next piece, and return the text that has now become certain."""
        byte_piece = self._byte_piece.fullmatch(piece) if self._byte_fallback else None
        if not byte_piece:
            return self._end_bytes() + self._add_piece(piece)
        digits, separator = byte_piece.groups()
        goes_on = separator is not None
        characters = self._decoder.decode(bytes([int(digits, 16)]), final=not goes_on)
        return self._add_characters(characters, goes_on)

    def finish(self) -> bytes:
        """Return the rest of the line."""
        return self._end_bytes()

    def _end_bytes(self) -> bytes:
        """Give up waiting for the rest of a character. Its first bytes then stay byte pieces."""
        stray_bytes = self._decoder.decode(b"", final=True)
        return self._add_characters(stray_bytes, goes_on=True) if stray_bytes else b""

    @abstractmethod
    def _add_piece(self, piece: bytes) -> bytes:
        """Take a piece that is no byte piece."""

    @abstractmethod
    def _add_characters(self, characters: str, goes_on: bool) -> bytes:
        """Take what a byte piece has completed, which is nothing if its character needs more."""


class PlainStream(PieceStream):
    """Puts a space after each piece, and deletes each separator together with the space after it.

    What is held back is the start of such a deletion, or else just the last space, which the line
    may turn out not to have.
    """

    def __init__(
        self, separator: bytes, byte_fallback: bool, text_of_bytes: Callable[[str], bytes]
    ) -> None:
        super().__init__(separator, byte_fallback)
        self._text_of_bytes = text_of_bytes
        self._held = b""

    def finish(self) -> bytes:
        return super().finish() + self._held.removesuffix(b" ")

    def _add_piece(self, piece: bytes) -> bytes:
        deleted = self.separator + b" "
        *certain, rest = (self._held + piece + b" ").split(deleted)
        self._held = rest[-1:]
        for size in range(2, len(deleted)):  # only a separator with a space spans two pieces
            if rest.endswith(deleted[:size]):
                self._held = deleted[:size]
        return b"".join(certain) + rest.removesuffix(self._held)

    def _add_characters(self, characters: str, goes_on: bool) -> bytes:
        text = self._held + self._text_of_bytes(characters)
        self._held = b"" if goes_on else b" "
        return text


class RawStream(PieceStream):
    """Feeds the Python engine's restorer, which never has to take back what it wrote."""

    def __init__(
        self,
        restorer: RawRestorer,
        byte_fallback: bool,
        as_escapes: Callable[[str, bool], bytes],
    ) -> None:
        super().__init__(restorer.separator, byte_fallback)
        self._line = RestoredLine(restorer)
        self._as_escapes = as_escapes

    def _add_piece(self, piece: bytes) -> bytes:
        return self._line.add(piece) if piece else b""

    def _add_characters(self, characters: str, goes_on: bool) -> bytes:
        if not characters:
            return self._line.start_word()
        return b"".join(map(self._line.add, self._as_escapes(characters, goes_on).split()))
