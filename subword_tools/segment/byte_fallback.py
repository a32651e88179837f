"""Byte fallback: a piece that the vocabulary lacks is spelled as its bytes, and read back."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection

from subword_tools.engine import kernels
from subword_tools.engine.marks import Marked
from subword_tools.errors import warn

_BYTE = rb"<0x([0-9A-F]{2})>"
# These stay as byte pieces: a byte that is no part of a character, and one that would end a word.
_NOT_TEXT = "[\udc80-\udcff \r\n]"


def byte_pieces(separator: str) -> list[str]:
    return [f"<0x{byte:02X}>{end}" for byte in range(256) for end in (separator, "")]


def spell_unknown(known: Collection[bytes], separator: bytes, piece: Marked) -> list[Marked]:
    """`ż@@` -> `<0xC5>@@ <0xBC>@@`, if the piece is neither known nor kept whole.

    A longer piece is first split into characters. So is text that only looks like a byte piece,
    because otherwise it would be restored as that byte.
    """
    is_safe = not piece.may_split or piece.written(separator) in known
    if is_safe and not re.fullmatch(_BYTE, piece.text):
        return [piece]
    spelled = []
    for character in piece.into_pieces([*map(str.encode, piece.text.decode())]):
        if character.written(separator) in known:
            spelled.append(character)
        else:
            spelled += character.into_pieces([b"<0x%02X>" % byte for byte in character.text])
    return spelled


def byte_of(piece: Marked) -> int | None:
    """The byte that a finished piece spells, if it is a byte piece."""
    match = re.fullmatch(_BYTE, piece.text)
    return int(match[1], 16) if match else None


def spell_unknown_kept(known: Collection[bytes], separator: bytes, piece: Marked) -> list[Marked]:
    """For ids, where even a protected string is better spelled out than lost."""
    if not piece.kept or piece.written(separator) in known:
        return [piece]
    return spell_unknown(known, separator, piece._replace(kept=False))


def join_pieces(text: bytes, separator: bytes, name: str) -> bytes:
    """Remove the separators, and turn each run of byte pieces into its characters.

    The runs are taken out first, so that what they spell is never read as a separator.
    """
    return rewrite_byte_runs(
        text,
        separator,
        lambda data, _: _characters(data, name),
        lambda rest: kernels.remove_separators(rest, separator),
    )


def rewrite_byte_runs(
    text: bytes,
    separator: bytes,
    rewrite_run: Callable[[bytes, bool], bytes],
    rewrite_rest: Callable[[bytes], bytes] = bytes,
) -> bytes:
    """`rewrite_run` gets the bytes that a run of byte pieces spells, and if a separator ends it."""
    ending = re.escape(separator) + rb"(?: |(?![^\r\n]))"
    run = rb"(?<![^ \r\n])((?:<0x[0-9A-F]{2}>(?:%s|(?![^ \r\n])))+)" % ending
    parts = re.split(run, text) if b"<0x" in text else [text]
    parts[::2] = map(rewrite_rest, parts[::2])
    parts[1::2] = [
        rewrite_run(bytes(int(x, 16) for x in re.findall(_BYTE, run)), not run.endswith(b">"))
        for run in parts[1::2]
    ]
    return b"".join(parts)


def _characters(data: bytes, name: str) -> bytes:
    text, left = re.subn(
        _NOT_TEXT,
        lambda match: f"<0x{ord(match[0]) & 0xFF:02X}>",
        data.decode(errors="surrogateescape"),
    )
    if left:
        warn(f"{name}: byte pieces that spell no character of a word stay as they are")
    return text.encode()
