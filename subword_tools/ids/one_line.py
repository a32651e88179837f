"""Checks a string that a caller gives as one line."""

from __future__ import annotations

from subword_tools.errors import ArgumentError
from subword_tools.segment.segmenter import checked_text


def without_line_end(text: str) -> str:
    """Return one line without its LF or CRLF. Refuse a text of several lines."""
    if not isinstance(text, str):
        raise TypeError(f"a line must be str, not {type(text).__name__}")
    if text.endswith("\n"):
        text = text.removesuffix("\n").removesuffix("\r")
    if "\n" in text:
        raise ArgumentError(f"{text[:40]!r} is more than one line; give each as an item of a batch")
    return text


def checked_line(text: str) -> str:
    """Return one line without its line end. Refuse it as `checked_text` does, or if it is two."""
    checked_text(text)
    return without_line_end(text)
