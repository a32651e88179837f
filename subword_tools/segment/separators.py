"""The separator, which shows where a word was cut: `lo@@ w`."""

from __future__ import annotations

import re
from collections.abc import Callable

from subword_tools.engine import kernels
from subword_tools.errors import ArgumentError

_WORD = re.compile(rb"[^ \r]+")


def encode_separator(separator: str, byte_fallback: bool = False) -> bytes:
    if "\n" in separator or "\r" in separator:
        raise ArgumentError("the separator cannot hold CR or LF, which would add lines")
    if byte_fallback and (not separator or " " in separator):
        raise ArgumentError("byte fallback needs a separator that is not empty and holds no space")
    return separator.encode()


def first_unrestorable(text: bytes, restored: Callable[[], bytes], separator: bytes) -> int | None:
    """The index of the first line whose words segmenting and restoring would change.

    Only a word that ends in the separator can cause that, and most texts have none.
    """
    if not kernels.count_separators(text, separator):
        return None
    lines = zip(text.split(b"\n"), restored().split(b"\n"), strict=True)
    for index, (line, back) in enumerate(lines):
        if line != back and _WORD.findall(line) != _WORD.findall(back):
            return index
    return None
