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
MAX_COUNT = 2**63 - 1  # the greatest count of a word, and the greatest frequency of a pair

CUT = b"\xff"  # after a piece: its token goes on
KEEP = b"\xfe"  # before a token or a piece: leave it whole
GLUE = b"\xfd"  # on either side of a token, or alone: no space stood between it and its neighbour

# In raw mode, these record the white space that splitting a line into words would discard.
LONE_CR = b"\xfc"  # a CR that ends no line, inside its word
INDENT = b"\xfb"  # a space before a line's first word
EXTRA_SPACE = b"\xfa"  # a space after a word, other than the one before the next word

# In the portable spelling, this character stands for the space before a word. It is written out.
WORD_START = "▁"

UNLISTED = b"\xf9"  # stands for a word that a Lookup does not have

# In raw mode, these pieces restore the case of the token that follows them.
CAPITAL = b"<C>"  # raise its first letter
UPPER = b"<U>"  # raise all its letters

# What restoring had to leave as it was. It reports the sum of those that it met.
STRAY_BYTE = 1  # a byte piece that spells no character which may stand there
BAD_ESCAPE = 2  # an escape for LF, or for no character


class Marked(NamedTuple):
    """A word or a part of one, with its text held apart from the marker bytes around it."""

    text: bytes
    kept: bool = False
    before: bytes = b""  # GLUE or nothing
    after: bytes = b""  # GLUE, CUT or nothing

    @classmethod
    def parse(cls, marked: bytes) -> Marked:
        """Split one word into its text and its marker bytes. `bytes()` puts them back."""
        before = GLUE if marked.startswith(GLUE) else b""
        rest = marked.removeprefix(before)
        kept = rest.startswith(KEEP)
        after = rest[-1:] if rest.endswith((GLUE, CUT)) else b""
        return cls(rest.strip(KEEP + GLUE + CUT), kept, before, after)

    def __bytes__(self) -> bytes:
        """Return the text with its marks."""
        keep_mark = KEEP if self.kept else b""
        return self.before + keep_mark + self.text + self.after

    @property
    def may_split(self) -> bool:
        """True if this may be cut into smaller pieces: it has text, and is not protected."""
        return bool(self.text) and not self.kept

    @property
    def ends_token(self) -> bool:
        """True unless BPE made a cut right after this, as it did after `low` in `low@@ est`."""
        return self.after != CUT

    def written(self, separator: bytes) -> bytes:
        """Return the text as it is output, with the separator on each side where it was cut."""
        before = separator if self.before else b""
        after = separator if self.after else b""
        return before + self.text + after

    def into_pieces(self, texts: Sequence[bytes]) -> list[Marked]:
        """Cut this text into pieces with the given texts. Each but the last is marked with CUT."""
        return self._divided([Marked(text, after=CUT) for text in texts])

    def into_tokens(self, parts: Iterable[tuple[str, bool]]) -> list[Marked]:
        """Cut this word into tokens that merge separately, marked as having no space between.

        Each part is a token's text, and whether that token is kept whole.
        """
        return self._divided([Marked(text.encode(), kept, after=GLUE) for text, kept in parts])

    def _divided(self, parts: list[Marked]) -> list[Marked]:
        """Let the first and the last part join their outer neighbours as this whole did."""
        first = parts[0]
        parts[0] = Marked(first.text, first.kept, self.before, first.after)
        last = parts[-1]
        parts[-1] = Marked(last.text, last.kept, last.before, self.after)
        return parts


def join_marked(parts: Iterable[Marked]) -> bytes:
    """Return words or pieces as one text, with their marker bytes and a space between them."""
    return b" ".join(map(bytes, parts))


def without_marks(text: bytes) -> bytes:
    """Return the text without its marker bytes. One that stands for a CR becomes a CR again."""
    deleted = KEEP + GLUE + CUT + INDENT + EXTRA_SPACE
    return text.translate(bytes.maketrans(LONE_CR, b"\r"), deleted)


def mark_crs(token: bytes) -> bytes:
    """Replace each CR by a marker byte, so that the engine does not end a word there."""
    return token.replace(b"\r", LONE_CR)


def as_symbols(pieces: bytes) -> bytes:
    """Remove the space after each cut, so that learning can go on from a word's pieces."""
    return pieces.replace(CUT + b" ", CUT)


DROPPED = bytes(Marked(b"", kept=True))  # a word with no text left, which BareTokens removes
