"""Loops over raw text."""

import re
from collections.abc import Iterator


def split_words(text: bytes) -> Iterator[bytes]:
    """Runs of anything but space, CR and LF. (`bytes.split()` would also cut at tabs.)"""
    return filter(None, text.replace(b"\n", b" ").replace(b"\r", b" ").split(b" "))


def count_lines(text: bytes) -> int:
    return text.count(b"\n")


def is_utf8(text: bytes) -> bool:
    try:
        text.decode()
    except UnicodeDecodeError:
        return False
    return True


def remove_separator(text: bytes, separator: bytes) -> bytes:
    """Delete each separator that ends a word, and one space after it: `lo@@ w` -> `low`."""
    return re.sub(re.escape(separator) + rb"(?: |(?![^\r\n]))", b"", text)
