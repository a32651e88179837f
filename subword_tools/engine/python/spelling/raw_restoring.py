"""Turns pieces back into the untokenised text that they came from."""

import re

from subword_tools.engine.marks import BAD_ESCAPE, CAPITAL, UPPER
from subword_tools.engine.python.spelling.restorers import Line, Restorer
from subword_tools.engine.unicode import LETTER, MARK, Characters

_ESCAPE = re.compile(rb"<U\+([0-9A-F]{4,6})>")


class RawRestorer(Restorer):
    """Undoes raw mode: it joins pieces, and restores escaped characters and case.

    `kinds` and `cases` are the tables of those names in `Characters`.
    """

    def __init__(self, separator: bytes, byte_fallback: bool, kinds: bytes, cases: str) -> None:
        super().__init__(separator, byte_fallback)
        self.kinds = kinds
        _, self.upper = Characters(kinds, cases).lower_and_upper()

    def start_line(self) -> Line:
        return _RawLine(self)

    def raised(self, text: str, whole: bool) -> str:
        """Put a piece in upper case: the `whole` of it, or only its first character.

        Only letters are ever folded. So a piece that starts otherwise, such as <unk>, stays.
        """
        if self.kinds[ord(text[0])] not in (LETTER, MARK):
            return text
        if whole:
            return text.translate(self.upper)
        return text[0].translate(self.upper) + text[1:]


class _RawLine(Line):
    """Remembers what the earlier pieces of a line mean for the next one."""

    def __init__(self, restorer: RawRestorer) -> None:
        super().__init__(restorer)
        self.restorer = restorer
        self.joins = True  # no space stands before the next piece
        self.waiting: bytes | None = None  # the case piece for the next token
        self.raising = False  # the pieces belong to a token that <U> puts in upper case

    def _add_characters(self, characters: str, goes_on: bool) -> bytes:
        if not characters:
            return self._start_word()
        # As escapes, they can follow a case piece as any other text can.
        pieces = [self._as_stray_byte(c, refused="\n") or b"<U+%04X>" % ord(c) for c in characters]
        joined = [piece + self.separator for piece in pieces]
        if not goes_on:
            joined[-1] = pieces[-1]
        return b"".join(map(self._add_piece, joined))

    def _add_piece(self, piece: bytes) -> bytes:
        if not piece:
            return b""
        if piece in (CAPITAL, UPPER):
            self.waiting = piece
            return b""

        rest = piece.removeprefix(self.separator)
        text = rest.removesuffix(self.separator)
        joins_left = rest != piece
        joins_right = text != rest
        if not text:  # a separator alone
            self.joins = True
            self.raising = False
            return b""

        escape = _ESCAPE.fullmatch(text)
        if escape:
            code = int(escape[1], 16)
            if _may_be_escaped(code):
                text = chr(code).encode()
            else:
                self.oddities |= BAD_ESCAPE

        if self.waiting:
            self.raising = self.waiting == UPPER
        elif joins_left:  # a new token starts here
            self.raising = False
        if self.raising or self.waiting:
            text = self.restorer.raised(text.decode(), whole=self.raising).encode()

        space = b"" if joins_left else self._start_word()
        self.joins = joins_right
        self.waiting = None
        self.raising = self.raising and joins_right
        return space + text

    def _start_word(self) -> bytes:
        """Return the space, if one is due, before a piece that has no separator on its left."""
        space = b"" if self.joins else b" "
        self.joins = True
        return space


def _may_be_escaped(code: int) -> bool:
    """Return whether a piece like `<U+00A0>` may stand for this: any character but LF."""
    is_surrogate = 0xD800 <= code <= 0xDFFF
    return code != ord("\n") and not is_surrogate and code <= 0x10FFFF
