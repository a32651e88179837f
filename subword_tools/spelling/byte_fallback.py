"""Byte fallback: a piece that the vocabulary lacks is spelled as its bytes.

`engine/python/spelling/restorers.py` reads them back.
"""

from __future__ import annotations

import re
from collections.abc import Collection

from subword_tools.engine.marks import Marked

BYTE_PIECE = rb"<0x([0-9A-F]{2})>"


def byte_pieces(separator: str) -> list[str]:
    """List the 512 byte pieces: each byte with the separator, and without it."""
    return [f"<0x{byte:02X}>{end}" for byte in range(256) for end in (separator, "")]


def pieces_for_any_character(separator: str, gaps: str, escaped: Collection[str]) -> dict[str, str]:
    """Return the fewest pieces that can write any character, each with the byte piece for it.

    For example, `A` maps to `<0x41>`, which may serve in its place.

    An ASCII character needs one id, as itself or as its byte. The `gaps` need none. An `escaped`
    one is never written as itself, and never has the separator after it.

    Any other character starts with a byte from C2 to F4, which therefore never ends a word. Its
    other bytes are from 80 to BF. The remaining thirteen bytes never occur in UTF-8.
    """
    pieces = {}
    for byte in range(0xF5):
        character = chr(byte)
        for ending in separator, "":
            byte_piece = f"<0x{byte:02X}>{ending}"
            if byte >= 0x80:
                is_needed = byte < 0xC0 or (byte >= 0xC2 and bool(ending))
            else:
                is_needed = character not in gaps and not (character in escaped and ending)
            if is_needed:
                is_written = byte < 0x80 and character not in escaped
                pieces[character + ending if is_written else byte_piece] = byte_piece
    return pieces


def byte_of(piece: Marked) -> int | None:
    """Return the byte that a piece spells, or None if it is no byte piece."""
    match = re.fullmatch(BYTE_PIECE, piece.text)
    return int(match[1], 16) if match else None


def as_byte_pieces(piece: Marked, data: bytes) -> list[Marked]:
    """Replace a piece by a byte piece for each byte of the data."""
    return piece.into_pieces([b"<0x%02X>" % byte for byte in data])


def spell_unknown(known: Collection[bytes], separator: bytes, piece: Marked) -> list[Marked]:
    """Split an unknown piece into characters, and an unknown character into bytes.

    For example, `ż@@` becomes `<0xC5>@@ <0xBC>@@`. A piece that is kept whole stays. Text that only
    looks like a byte piece is always split, because it would otherwise be restored as that byte.
    """
    can_stay = not piece.may_split or piece.written(separator) in known
    if can_stay and byte_of(piece) is None:
        return [piece]
    spelled = []
    for character in piece.into_pieces([text.encode() for text in piece.text.decode()]):
        if character.written(separator) in known:
            spelled.append(character)
        else:
            spelled += as_byte_pieces(character, character.text)
    return spelled


def spell_unknown_kept(known: Collection[bytes], separator: bytes, piece: Marked) -> list[Marked]:
    """Split a piece that is kept whole, such as a protected string, if it is unknown.

    This is for ids, where the text of a piece that has no id would otherwise be lost.
    """
    if not piece.kept or piece.written(separator) in known:
        return [piece]
    return spell_unknown(known, separator, piece._replace(kept=False))
