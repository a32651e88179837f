"""Byte fallback: a piece that the vocabulary lacks is spelled as its bytes, and read back."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from functools import partial

from subword_tools.engine import kernels
from subword_tools.errors import warn

_BYTE = rb"<0x([0-9A-F]{2})>"
# What may not come back: a byte that is no part of a character, or one that would add a gap.
_NOT_TEXT = "[\udc80-\udcff \r\n]"


def byte_pieces(separator: str) -> list[str]:
    return [f"<0x{byte:02X}>{end}" for byte in range(256) for end in (separator, "")]


def spell_unknown(
    known: Collection[bytes], separator: bytes, keeps: Callable[[str], bool], pieces: list[str]
) -> dict[bytes, bytes]:
    """`ż@@` -> `<0xC5>@@ <0xBC>@@`, for each of the pieces that is neither known nor kept whole.

    A longer piece first falls into characters. So does text that only looks like a byte piece,
    or it would come back as one.
    """
    joint = separator + b" "

    def spell(character: bytes, end: bytes) -> bytes:
        if character + end in known:
            return character + end
        return joint.join(b"<0x%02X>" % byte for byte in character) + end

    spelled = {}
    for written in map(str.encode, pieces):
        piece = written.removesuffix(separator) or written
        if re.fullmatch(_BYTE, piece) or not (written in known or keeps(piece.decode())):
            *inner, last = map(str.encode, piece.decode())
            parts = [*(spell(c, separator) for c in inner), spell(last, written[len(piece) :])]
            spelled[written] = b" ".join(parts)
    return spelled


def join_pieces(text: bytes, separator: bytes, name: str) -> bytes:
    """Remove the separators, and turn each run of byte pieces into its characters.

    The runs are taken out first, so that what they spell is never read as a separator.
    """
    ending = re.escape(separator) + rb"(?: |(?![^\r\n]))"
    run = rb"(?<![^ \r\n])((?:<0x[0-9A-F]{2}>(?:%s|(?![^ \r\n])))+)" % ending
    parts = re.split(run, text) if b"<0x" in text else [text]
    parts[::2] = [kernels.remove_separator(part, separator) for part in parts[::2]]
    parts[1::2] = map(partial(_characters, name=name), parts[1::2])
    return b"".join(parts)


def _characters(run: bytes, name: str) -> bytes:
    data = bytes(int(digits, 16) for digits in re.findall(_BYTE, run))
    text, left = re.subn(
        _NOT_TEXT,
        lambda match: f"<0x{ord(match[0]) & 0xFF:02X}>",
        data.decode(errors="surrogateescape"),
    )
    if left:
        warn(f"{name}: byte pieces that spell no character of a word stay as they are")
    return text.encode()
