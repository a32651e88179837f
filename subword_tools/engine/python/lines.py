"""Loops over whole lines, for files that must stay in step. A last line may lack its LF."""

import io
from array import array

from subword_tools.engine.python.text import split_words


def _lines(text: bytes) -> list[bytes]:
    return io.BytesIO(text).readlines()


def end_of_line(text: bytes, number: int) -> int:
    """Where the text after so many lines starts."""
    return sum(map(len, _lines(text)[:number]))


def words_per_line(text: bytes) -> bytes:
    """As 32-bit numbers."""
    return array("I", (len([*split_words(line)]) for line in _lines(text))).tobytes()


def hash_lines(text: bytes) -> bytes:
    """Eight bytes for each line, which depend only on its words. Each engine has its own hash."""
    from hashlib import blake2b  # slow to import

    words = (b" ".join(split_words(line)) for line in _lines(text))
    return b"".join(blake2b(line, digest_size=8).digest() for line in words)


def keep_lines(text: bytes, kept: bytes) -> bytes:
    """The lines whose byte in `kept` is not 0."""
    return b"".join(line for line, keep in zip(_lines(text), kept, strict=True) if keep)
