"""Tells which texts can be pieces, and writes lists of them as lines.

A vocabulary file may list any text. But segmenting never gives an empty piece, or one that holds a
space, a line end or half a character.
"""

from __future__ import annotations

from subword_tools.engine import kernels

_INNER_LF = b"\xff"  # stands for an LF inside a text; UTF-8 never uses this byte


def is_piece(text: str) -> bool:
    """Tell whether segmenting could give this text: it is not empty, and is one valid word."""
    if not text or " " in text or "\r" in text or "\n" in text:
        return False
    return not has_surrogate(text)


def has_surrogate(text: str) -> bool:
    """Tell whether the text holds half a character, which JSON can escape but UTF-8 cannot hold."""
    try:
        text.encode()
    except UnicodeError:
        return True
    return False


def as_lines(texts: list[str]) -> bytes:
    """Return a line for each text. They are UTF-8, unless a text has an LF or half a character."""
    lines = _encoded("\n".join([*texts, ""]))
    if kernels.count_lines(lines) == len(texts):
        return lines
    return b"".join(_encoded(text).replace(b"\n", _INNER_LF) + b"\n" for text in texts)


def texts_of(lines: bytes) -> list[str]:
    """Return the strings that `as_lines` wrote as lines of bytes."""
    if _INNER_LF not in lines:
        return _decoded(lines).split("\n")[:-1]
    return [_decoded(line.replace(_INNER_LF, b"\n")) for line in lines.split(b"\n")[:-1]]


def are_pieces(lines: bytes) -> bool:
    """Tell whether each text that `as_lines` wrote can be a piece."""
    has_empty_line = lines.startswith(b"\n") or b"\n\n" in lines
    has_gap = b" " in lines or b"\r" in lines
    return not has_empty_line and not has_gap and kernels.is_utf8(lines)


def _encoded(text: str) -> bytes:
    return text.encode(errors="surrogatepass")


def _decoded(data: bytes) -> str:
    return data.decode(errors="surrogatepass")
