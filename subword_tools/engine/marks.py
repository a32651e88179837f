"""The marked text that passes from one stage of segmenting to the next.

Bytes that UTF-8 never uses mark up the text, so they cannot clash with it. Here three of them are
shown as + for GLUE, ! for KEEP and | for CUT, with the glossary `\\d+`:

    lowest12        the word
    lowest+ !12     its tokens, each of which is a word to BPE
    low| est+ !12   their pieces
    low@@ est@@ 12  what is written
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

Pair = tuple[str, str]  # two adjacent symbols, which a merge makes one

END_OF_WORD = "</w>"
MAX_COUNT = 2**63 - 1

CUT = b"\xff"  # after a piece: its token goes on
KEEP = b"\xfe"  # before a token or a piece: leave it whole
GLUE = b"\xfd"  # on either side of a token, or alone: no space stood between it and its neighbour

# In raw mode, these stand for the white space that would otherwise be lost between words.
LONE_CR = b"\xfc"  # a CR that ends no line, inside its word
INDENT = b"\xfb"  # a space before a line's first word
EXTRA_SPACE = b"\xfa"  # a space after a word, other than the one before the next word

UNLISTED = b"\xf9"  # stands for a word that a Lookup does not have

CAPITAL, UPPER = b"<C>", b"<U>"  # the pieces that restore a token's case


class Marked(NamedTuple):
    """A token or a piece, with its marks taken apart."""

    text: bytes
    kept: bool = False
    before: bytes = b""  # GLUE or nothing
    after: bytes = b""  # GLUE, CUT or nothing

    @classmethod
    def parse(cls, marked: bytes) -> Marked:
        before = GLUE if marked.startswith(GLUE) else b""
        rest = marked[len(before) :]
        after = rest[-1:] if rest.endswith((GLUE, CUT)) else b""
        return cls(rest.strip(KEEP + GLUE + CUT), rest.startswith(KEEP), before, after)

    def __bytes__(self) -> bytes:
        return self.before + KEEP * self.kept + self.text + self.after

    @property
    def may_split(self) -> bool:
        return bool(self.text) and not self.kept

    @property
    def ends_token(self) -> bool:
        return self.after != CUT

    def written(self, separator: bytes) -> bytes:
        """As the output and a vocabulary spell it."""
        return separator * len(self.before) + self.text + separator * len(self.after)

    def into_pieces(self, texts: Sequence[bytes]) -> list[Marked]:
        return self._divided([Marked(text, after=CUT) for text in texts])

    def into_tokens(self, parts: Iterable[tuple[str, bool]]) -> list[Marked]:
        """Each part is a text, and whether it is kept whole."""
        return self._divided([Marked(text.encode(), kept, after=GLUE) for text, kept in parts])

    def _divided(self, parts: list[Marked]) -> list[Marked]:
        parts[0] = Marked(parts[0].text, parts[0].kept, self.before, parts[0].after)
        parts[-1] = Marked(parts[-1].text, parts[-1].kept, parts[-1].before, self.after)
        return parts


def join_marked(parts: Iterable[Marked]) -> bytes:
    return b" ".join(map(bytes, parts))


def without_marks(text: bytes) -> bytes:
    return text.translate(bytes.maketrans(LONE_CR, b"\r"), KEEP + GLUE + CUT + INDENT + EXTRA_SPACE)


def mark_crs(token: bytes) -> bytes:
    return token.replace(b"\r", LONE_CR)


def as_symbols(pieces: bytes) -> bytes:
    """Pieces in the form that a Learner starts from: one word, with CUT between its symbols."""
    return pieces.replace(CUT + b" ", CUT)


DROPPED = bytes(Marked(b"", kept=True))  # a word with no text left, which BareTokens removes
