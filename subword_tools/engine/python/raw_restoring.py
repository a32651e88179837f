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
        bad_escapes: list[bytes] = []
        restored = re.sub(rb"[^\r\n]+", lambda line: self._line(line[0], bad_escapes), text)
        return restored, bool(bad_escapes)

    def _line(self, line: bytes, bad_escapes: list[bytes]) -> bytes:
        """Restore one line. An escape that is not allowed stays, and is added to `bad_escapes`."""
        parts = []
        joins = True  # no space stands before the next piece
        waiting = None  # the case piece for the next token
        # True while the pieces belong to a token that <U> puts in upper case.
        raising = False
        for piece in filter(None, line.split(b" ")):
            if piece in (CAPITAL, UPPER):
                waiting = piece
                continue

            rest = piece.removeprefix(self.separator)
            text = rest.removesuffix(self.separator)
            joins_left = rest != piece
            joins_right = text != rest
            if not text:  # a separator alone
                joins = True
                raising = False
                continue

            escape = _ESCAPE.fullmatch(text)
            if escape:
                code = int(escape[1], 16)
                if _may_be_escaped(code):
                    text = chr(code).encode()
                else:
                    bad_escapes.append(text)

            if waiting:
                raising = waiting == UPPER
            elif joins_left:  # a new token starts here
                raising = False
            if raising or waiting:
                text = self._raised(text.decode(), whole=raising).encode()

            if not joins and not joins_left:
                parts.append(b" ")
            parts.append(text)
            joins = joins_right
            waiting = None
            raising = raising and joins_right
        return b"".join(parts)

    def _raised(self, text: str, whole: bool) -> str:
        """Put a piece in upper case: the `whole` of it, or only its first character.

        Only letters are ever folded. So a piece that starts otherwise, such as <unk>, stays.
        """
        if self.kinds[ord(text[0])] not in (LETTER, MARK):
            return text
        if whole:
            return text.translate(self.upper)
        return text[0].translate(self.upper) + text[1:]


def _may_be_escaped(code: int) -> bool:
    """Return whether an escape may stand for this code point: any character but LF."""
    is_surrogate = 0xD800 <= code <= 0xDFFF
    return code != ord("\n") and not is_surrogate and code <= 0x10FFFF
