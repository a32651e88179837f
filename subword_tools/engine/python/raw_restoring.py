"""Turns the pieces of raw mode back into text. A model may write any pieces, in any order."""

import re

from subword_tools.engine.marks import CAPITAL, UPPER
from subword_tools.engine.unicode import Characters

_ESCAPE = re.compile(rb"<U\+([0-9A-F]{4,6})>")


class RawRestorer:
    def __init__(self, separator: bytes, cases: str) -> None:
        self.separator = separator
        _, self.upper = Characters(b"", cases).lower_and_upper()

    def restore(self, text: bytes) -> tuple[bytes, bool]:
        """The text, and whether some escape had to stay as it was."""
        bad_escapes: list[bytes] = []
        restored = re.sub(rb"[^\r\n]+", lambda line: self._line(line[0], bad_escapes), text)
        return restored, bool(bad_escapes)

    def _line(self, line: bytes, bad_escapes: list[bytes]) -> bytes:
        parts = []
        joins = True  # no space stands before the next piece
        waiting = None  # the case piece for the next token
        raising = False  # this token is in upper case, and goes on
        for piece in filter(None, line.split(b" ")):
            if piece in (CAPITAL, UPPER):
                waiting = piece
                continue
            rest = piece.removeprefix(self.separator)
            text = rest.removesuffix(self.separator)
            joins_left, joins_right = rest != piece, text != rest
            if not text:  # a separator alone
                joins, raising = True, False
                continue
            if escape := _ESCAPE.fullmatch(text):
                code = int(escape[1], 16)
                if code == ord("\n") or 0xD800 <= code <= 0xDFFF or code > 0x10FFFF:
                    bad_escapes.append(text)
                else:
                    text = chr(code).encode()
            raising = waiting == UPPER if waiting else raising and not joins_left
            if raising or waiting:
                count = None if raising else 1
                letters = text.decode()
                raised = letters[:count].translate(self.upper)
                text = (raised + letters[len(raised) :]).encode()
            parts.append(text if joins or joins_left else b" " + text)
            joins, waiting, raising = joins_right, None, raising and joins_right
        return b"".join(parts)
