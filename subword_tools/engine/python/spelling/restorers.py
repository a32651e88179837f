"""Turns pieces back into text. A model may write any pieces, in any order.

A line is restored a piece at a time, and each piece gives the text that no later one can change.
So the same code can show a line while a model is still writing it.
"""

from __future__ import annotations

import codecs
import re
from abc import ABC, abstractmethod

from subword_tools.engine.marks import STRAY_BYTE
from subword_tools.engine.python.spelling.separators import remove_separators

_BYTE_PIECE = re.compile(rb"<0x([0-9A-F]{2})>(.*)", re.DOTALL)


class Restorer(ABC):
    """Joins pieces into text again. With `byte_fallback`, it reads `<0x41>` as that byte."""

    def __init__(self, separator: bytes, byte_fallback: bool) -> None:
        self.separator = separator
        self.byte_fallback = byte_fallback

    @abstractmethod
    def start_line(self) -> Line:
        """Start to restore one line. Only this engine offers that."""

    def restore(self, text: bytes) -> tuple[bytes, int]:
        """Return the text that the pieces spell, and flags for any malformed pieces among them."""
        oddities = 0

        def restore_line(pieces: re.Match[bytes]) -> bytes:
            nonlocal oddities
            line = self.start_line()
            restored = b"".join(map(line.add, pieces[0].split(b" "))) + line.finish()
            oddities |= line.oddities
            return restored

        return re.sub(rb"[^\r\n]+", restore_line, text), oddities


class Line(ABC):
    """Joins one line's pieces as they come, and gathers those like `<0xC5>` into characters."""

    def __init__(self, restorer: Restorer) -> None:
        self.separator = restorer.separator
        self.byte_fallback = restorer.byte_fallback
        self.oddities = 0
        self._unfinished = b""  # the first bytes of a character

    def add(self, piece: bytes) -> bytes:
        """Take the next piece, and return the text that has now become certain."""
        byte_piece = _BYTE_PIECE.fullmatch(piece) if self.byte_fallback else None
        if not byte_piece or byte_piece[2] not in (b"", self.separator):
            return self._end_bytes() + self._add_piece(piece)
        goes_on = bool(byte_piece[2])
        data = self._unfinished + bytes([int(byte_piece[1], 16)])
        characters, used = codecs.utf_8_decode(data, "surrogateescape", not goes_on)
        self._unfinished = data[used:]
        return self._add_characters(characters, goes_on)

    def finish(self) -> bytes:
        """Return the rest of the line."""
        return self._end_bytes()

    def _end_bytes(self) -> bytes:
        """Give up waiting for the rest of a character. Its first bytes then stay byte pieces."""
        if not self._unfinished:
            return b""
        stray_bytes = self._unfinished.decode(errors="surrogateescape")
        self._unfinished = b""
        return self._add_characters(stray_bytes, goes_on=True)

    def _as_stray_byte(self, character: str, refused: str) -> bytes | None:
        """Return `<0xNN>` for a stray byte or a `refused` character, and None for any other.

        A stray byte is part of no character. `surrogateescape` gives it as U+DC80 to U+DCFF.
        """
        if character not in refused and not "\udc80" <= character <= "\udcff":
            return None
        self.oddities |= STRAY_BYTE
        return b"<0x%02X>" % (ord(character) & 0xFF)

    @abstractmethod
    def _add_piece(self, piece: bytes) -> bytes:
        """Take an ordinary piece, which may be empty, and return the text that is now certain."""

    @abstractmethod
    def _add_characters(self, characters: str, goes_on: bool) -> bytes:
        """Take the characters, if any, that pieces like `<0xC5>` have spelled, and return text."""


class PlainRestorer(Restorer):
    """Joins the pieces of each word: `lo@@ w` -> `low`."""

    def start_line(self) -> Line:
        return _PlainLine(self)

    def restore(self, text: bytes) -> tuple[bytes, int]:
        if self.byte_fallback and b"<0x" in text:
            return super().restore(text)
        return remove_separators(text, self.separator), 0  # the same, but all at once


class _PlainLine(Line):
    """Puts a space after each piece, and deletes each separator together with the space after it.

    What is held back is the start of such a deletion, or else just the last space, which the line
    may turn out not to have.
    """

    _held = b""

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
        text = self._held
        for character in characters:
            text += self._as_stray_byte(character, refused=" \r\n") or character.encode()
        self._held = b"" if goes_on else b" "
        return text
