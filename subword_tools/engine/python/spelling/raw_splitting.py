"""Cuts raw text into tokens, and marks every cut. `docs/formats.md` has the rules in words."""

import re
from collections.abc import Iterator

from subword_tools.engine.draws import NO_DROPOUT, Draws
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
from subword_tools.engine.python.rewriting import Rewriter
from subword_tools.engine.unicode import ESCAPED, LETTER, NUMBER, Characters

# Finds the tokens in a string that has each character's kind, as in `unicode.py`: `ab1!` is `LLNO`.
# A token is a run of letters, a run of digits, or any one other character. It includes the
# combining marks that follow it, unless it is escaped.
TOKEN = re.compile(rb"L[LM]*|N[NM]*|E|[OM]M*")
# Finds a word, which an earlier stage may have cut into tokens that GLUE holds together.
WORD = re.compile(rb"(?:[^ \r\n]+%s )*[^ \r\n]+" % GLUE)
_SPACE = KEEP + b"<U+0020>"
_CR = ord("\r")
_LF = ord("\n")

# Where a word is cut between two tokens, the GLUE, and so the separator, goes on the token with the
# greater claim. Letters and tokens kept whole by an earlier stage have no claim.
_NO_CLAIM = 0
_NUMBER_CLAIM = 1
_OTHER_CLAIM = 2


class GapMarker(Rewriter):
    """Marks the white space that splitting a line into words would discard.

    Leading, trailing and repeated spaces become a word of marks. A CR that ends no line becomes
    LONE_CR.
    """

    def rewrite(self, text: bytes, dropout: Draws = NO_DROPOUT) -> bytes:
        """Mark each CR that ends no line, and each space but a single one between two words."""
        text = re.sub(rb"\r(?!\n)", LONE_CR, text)
        return re.sub(rb" +", _marked_spaces, text)


def _marked_spaces(spaces: re.Match[bytes]) -> bytes:
    """Return the replacement for a run of spaces: a word with one mark for each space.

    The first space between two words gets no mark, because restoring puts one there anyway.
    """
    text = spaces.string
    start, end = spaces.span()
    count = end - start
    starts_line = start == 0 or text[start - 1] == _LF
    ends_line = end == len(text) or text[end] in (_CR, _LF)

    if starts_line and ends_line:  # the last mark shows that no word follows
        marked = KEEP + INDENT * count + EXTRA_SPACE
    elif starts_line:
        marked = KEEP + INDENT * count
    elif ends_line:
        marked = b" " + KEEP + EXTRA_SPACE * count
    elif count > 1:
        marked = b" " + KEEP + EXTRA_SPACE * (count - 1)  # one space between words needs no mark
    else:
        return b" "
    return marked if ends_line else marked + b" "


class RawSplitter(Rewriter):
    """Cuts each word into runs of letters, runs of digits and other characters.

    If it folds case, `(Hi,` becomes `(+ <C> hi +,`, where + is GLUE. `kinds` and `cases` are the
    tables of `Characters`.
    """

    def __init__(self, kinds: bytes, cases: str, folds_case: bool) -> None:
        self.kinds = kinds
        self.folds_case = folds_case
        self.lower, self.upper = Characters(kinds, cases).lower_and_upper()

    def rewrite(self, text: bytes, dropout: Draws = NO_DROPOUT) -> bytes:
        """Replace each word by its tokens."""
        return WORD.sub(lambda word: self._split(word[0]), text)

    def _split(self, word: bytes) -> bytes:
        """Cut one word into letters, digits and punctuation, with a marker byte at each cut."""
        # A word that GapMarker made becomes one escaped space for each of its marks.
        if word.startswith(KEEP + INDENT):
            return b" ".join([_SPACE + GLUE] * word.count(INDENT))
        if word.startswith(KEEP + EXTRA_SPACE):
            return b" ".join([GLUE + _SPACE] * word.count(EXTRA_SPACE))

        written = []
        previous_claim = None
        for part in word.split(b" "):
            for token, claim in self._tokens(part):
                if previous_claim is not None:
                    written.append(_joint(previous_claim, claim))
                written.append(token)
                previous_claim = claim
        return b"".join(written)

    def _tokens(self, part: bytes) -> Iterator[tuple[bytes, int]]:
        """Yield each run of letters or digits, or other character, with its claim to the `@@`."""
        marked = Marked.parse(part)
        if marked.kept:
            yield KEEP + marked.text, _NO_CLAIM
            return
        text = without_marks(part).decode()
        kinds = bytes(self.kinds[ord(character)] for character in text)
        for match in TOKEN.finditer(kinds):
            start, end = match.span()
            token = text[start:end]
            kind = kinds[start]
            if kind == LETTER and self.folds_case:
                yield self._folded(token), _NO_CLAIM
            elif kind == LETTER:
                yield token.encode(), _NO_CLAIM
            elif kind == NUMBER:
                yield token.encode(), _NUMBER_CLAIM
            elif kind == ESCAPED:
                yield KEEP + b"<U+%04X>" % ord(token), _OTHER_CLAIM
            else:
                yield token.encode(), _OTHER_CLAIM

    def _folded(self, token: str) -> bytes:
        """Return the token in lower case after <C> or <U>, if one of those restores it.

        Any other token, such as `iPhone`, stays as it is.
        """
        lower = token.translate(self.lower)
        if lower != token:
            capitalized = lower[0].translate(self.upper) + lower[1:]
            if capitalized == token:
                return KEEP + CAPITAL + b" " + lower.encode()
            if lower.translate(self.upper) == token:
                return KEEP + UPPER + b" " + lower.encode()
        return token.encode()


def _joint(left_claim: int, right_claim: int) -> bytes:
    """Return the space at a cut in a word, marked on the side that is to get the separator.

    The greater claim wins, and on a tie the right side. If neither has one, the mark stands alone.
    """
    if left_claim > right_claim:
        return GLUE + b" "
    if right_claim == _NO_CLAIM:
        return b" " + GLUE + b" "
    return b" " + GLUE
