"""Turns the pieces of raw mode back into text. A model may write any pieces, in any order."""

import re

from subword_tools.engine.marks import CAPITAL, UPPER
from subword_tools.engine.unicode import LETTER, MARK, Characters

_ESCAPE = re.compile(rb"<U\+([0-9A-F]{4,6})>")


class RawRestorer:
    """Undoes raw mode: it joins pieces, and restores escaped characters and case.

    `kinds` and `cases` are the tables of those names in `Characters`.
    """

    def __init__(self, separator: bytes, kinds: bytes, cases: str) -> None:
        self.separator = separator
        self.kinds = kinds
        _, self.upper = Characters(kinds, cases).lower_and_upper()

    def restore(self, text: bytes) -> tuple[bytes, bool]:
        """Return the restored text, and whether it holds an invalid escape.

        An escape such as <U+D800> is invalid if it names LF or no character. It is left as it is.
        """
        has_bad_escape = False

        def restore_line(pieces: re.Match[bytes]) -> bytes:
            nonlocal has_bad_escape
            line = RestoredLine(self)
            text = b"".join(map(line.add, filter(None, pieces[0].split(b" "))))
            has_bad_escape |= line.has_bad_escape
            return text

        return re.sub(rb"[^\r\n]+", restore_line, text), has_bad_escape

    def raised(self, text: str, whole: bool) -> str:
        """Put a piece in upper case: the `whole` of it, or only its first character.

        Only letters are ever folded. So a piece that starts otherwise, such as <unk>, stays.
        """
        if self.kinds[ord(text[0])] not in (LETTER, MARK):
            return text
        if whole:
            return text.translate(self.upper)
        return text[0].translate(self.upper) + text[1:]


class RestoredLine:
    """Restores one line, a piece at a time."""

    def __init__(self, restorer: RawRestorer) -> None:
        self.restorer = restorer
        self.joins = True  # no space stands before the next piece
        self.waiting: bytes | None = None  # the case piece for the next token
        self.raising = False  # the pieces belong to a token that <U> puts in upper case
        self.has_bad_escape = False

    def add(self, piece: bytes) -> bytes:
        """Return the text that the next piece adds to the line."""
        if piece in (CAPITAL, UPPER):
            self.waiting = piece
            return b""

        rest = piece.removeprefix(self.restorer.separator)
        text = rest.removesuffix(self.restorer.separator)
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
                self.has_bad_escape = True

        if self.waiting:
            self.raising = self.waiting == UPPER
        elif joins_left:  # a new token starts here
            self.raising = False
        if self.raising or self.waiting:
            text = self.restorer.raised(text.decode(), whole=self.raising).encode()

        space = b"" if joins_left else self.start_word()
        self.joins = joins_right
        self.waiting = None
        self.raising = self.raising and joins_right
        return space + text

    def start_word(self) -> bytes:
        """Return the space, if one is due, before a piece that has no separator on its left."""
        space = b"" if self.joins else b" "
        self.joins = True
        return space


def _may_be_escaped(code: int) -> bool:
    """Return whether an escape may stand for this code point: any character but LF."""
    is_surrogate = 0xD800 <= code <= 0xDFFF
    return code != ord("\n") and not is_surrogate and code <= 0x10FFFF
