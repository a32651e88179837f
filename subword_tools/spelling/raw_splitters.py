"""Splits the pieces of raw text that a vocabulary lacks, in the ways that only raw text needs."""

from __future__ import annotations

import re
from collections.abc import Collection

from subword_tools.engine.marks import GLUE, Marked
from subword_tools.spelling.byte_fallback import as_byte_pieces

_ESCAPE = re.compile(r"<U\+((?:10|0?[0-9A-F])?[0-9A-F]{4})>")  # up to <U+10FFFF>
_LONE_SEPARATOR = Marked(b"", before=GLUE)


def escaped_character(text: str) -> str | None:
    """Return the character that an escape such as `<U+00A0>` names, or None for other text."""
    escape = _ESCAPE.fullmatch(text)
    return chr(int(escape[1], 16)) if escape else None


def detach_separators(known: Collection[bytes], separator: bytes, piece: Marked) -> list[Marked]:
    """Split the separator off punctuation or a digit, if the vocabulary lacks the two together.

    For example, `@@,` becomes `@@ ,`. The piece keeps as many of its separators as it can.
    """
    joins_left = piece.before == GLUE
    joins_right = piece.after == GLUE
    if not piece.text or not (joins_left or joins_right):
        return [piece]

    without_right = piece._replace(after=b"") if joins_right else piece
    without_left = piece._replace(before=b"")
    without_both = without_right._replace(before=b"")
    rest = without_both
    for form in piece, without_right, without_left, without_both:
        if form.written(separator) in known:
            # Mark it as kept, or the next splitter would look it up without its joining separators,
            # and might split it.
            rest = form._replace(kept=True)
            break

    pieces = []
    if rest.before != piece.before:
        pieces.append(_LONE_SEPARATOR)
    pieces.append(rest)
    if rest.after != piece.after:
        pieces.append(_LONE_SEPARATOR)
    return pieces


def spell_unknown_escape(known: Collection[bytes], separator: bytes, piece: Marked) -> list[Marked]:
    """Spell an unknown escape as its character's bytes: `<U+00A0>` -> `<0xC2>@@ <0xA0>`."""
    character = escaped_character(piece.text.decode())
    if character is None or piece.written(separator) in known:
        return [piece]
    return as_byte_pieces(piece, character.encode())
