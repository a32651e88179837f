"""Cuts raw text into tokens, and marks every cut. `docs/raw.md` has the rules in words."""

import re
from collections.abc import Iterator

from subword_tools.engine.marks import (
    CAPITAL,
    EXTRA_SPACE,
    GLUE,
    INDENT,
    KEEP,
    LONE_CR,
    UPPER,
    Marked,
    without_marks,
)
from subword_tools.engine.python.dropout import NO_DROPOUT, Dropout
from subword_tools.engine.python.rewriting import Rewriter
from subword_tools.engine.unicode import ESCAPED, LETTER, NUMBER, Characters

_TOKEN = re.compile(rb"L[LM]*|N[NM]*|E|[OM]M*")  # matched against the kinds of the characters
_WORD = re.compile(rb"(?:[^ \r\n]+%s )*[^ \r\n]+" % GLUE)  # which an earlier stage may have cut
_SPACE = KEEP + b"<U+0020>"

# Where two tokens meet, the one with the greater claim takes the separator.
_NO_CLAIM, _NUMBER_CLAIM, _OTHER_CLAIM = range(3)


class GapMarker(Rewriter):
    """Turns the white space that a list of words would lose into words, or parts of words."""

    def rewrite(self, text: bytes, dropout: Dropout = NO_DROPOUT) -> bytes:
        return re.sub(rb" +", _marked_spaces, re.sub(rb"\r(?!\n)", LONE_CR, text))


def _marked_spaces(spaces: re.Match[bytes]) -> bytes:
    text, (start, end) = spaces.string, spaces.span()
    before_word = b"" if text[end : end + 1] in b"\r\n" else b" "
    if text[start - 1 : start] in b"\n":
        return KEEP + INDENT * (end - start) + before_word
    extra = end - start - len(before_word)
    return (b" " + KEEP + EXTRA_SPACE * extra if extra else b"") + before_word


class RawSplitter(Rewriter):
    """`(Hi,` -> `(+ <C> hi +,` if it folds case, where + is GLUE."""

    def __init__(self, kinds: bytes, cases: str, folds_case: bool) -> None:
        self.kinds, self.folds_case = kinds, folds_case
        self.lower, self.upper = Characters(kinds, cases).lower_and_upper()

    def rewrite(self, text: bytes, dropout: Dropout = NO_DROPOUT) -> bytes:
        return _WORD.sub(lambda word: self._split(word[0]), text)

    def _split(self, word: bytes) -> bytes:
        if word.startswith(KEEP + INDENT):
            return b" ".join([_SPACE + GLUE] * word.count(INDENT))
        if word.startswith(KEEP + EXTRA_SPACE):
            return b" ".join([GLUE + _SPACE] * word.count(EXTRA_SPACE))
        (result, previous), *rest = (t for part in word.split(b" ") for t in self._tokens(part))
        joined = [result]
        for token, claim in rest:
            if previous > claim:
                joined += GLUE, b" ", token
            elif claim == _NO_CLAIM:
                joined += b" ", GLUE, b" ", token
            else:
                joined += b" ", GLUE, token
            previous = claim
        return b"".join(joined)

    def _tokens(self, part: bytes) -> Iterator[tuple[bytes, int]]:
        """Each token as it is written, with its claim."""
        if (marked := Marked.parse(part)).kept:
            yield KEEP + marked.text, _NO_CLAIM
            return
        text = without_marks(part).decode()
        for match in _TOKEN.finditer(bytes(self.kinds[ord(character)] for character in text)):
            token, kind = text[match.start() : match.end()], match[0][0]
            if kind == LETTER:
                yield self._folded(token) if self.folds_case else token.encode(), _NO_CLAIM
            elif kind == ESCAPED:
                yield KEEP + b"<U+%04X>" % ord(token), _OTHER_CLAIM
            else:
                yield token.encode(), _NUMBER_CLAIM if kind == NUMBER else _OTHER_CLAIM

    def _folded(self, token: str) -> bytes:
        lower = token.translate(self.lower)
        if lower != token:
            if lower[0].translate(self.upper) + lower[1:] == token:
                return KEEP + CAPITAL + b" " + lower.encode()
            if lower.translate(self.upper) == token:
                return KEEP + UPPER + b" " + lower.encode()
        return token.encode()
