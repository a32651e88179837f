"""Checks the lines that a caller gives, and joins a batch of them into one text."""

from __future__ import annotations

from collections.abc import Iterable

from subword_tools.engine import kernels
from subword_tools.errors import ArgumentError
from subword_tools.segment.segmenter import checked_text


def without_line_end(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"a line must be str, not {type(text).__name__}")
    if text.endswith("\n"):
        text = text[:-1].removesuffix("\r")
    if "\n" in text:
        raise ArgumentError(f"{text[:40]!r} is more than one line; give each as an item of a batch")
    return text


def joined(lines: Iterable[str]) -> bytes:
    """CRLF ends each line, because an LF alone would take a line's own last CR with it."""
    if isinstance(lines, str):
        raise TypeError("a batch must be a list of lines, not one string")
    ended = [*lines, ""]
    text = checked_text("\r\n".join(ended))
    if kernels.count_lines(text) == len(ended) - 1:  # no line has an LF of its own
        return text
    return checked_text("\r\n".join(map(without_line_end, ended)))
