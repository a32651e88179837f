"""Loops over text: its words, its lines, and whether it is UTF-8."""

import io
import re
from collections.abc import Callable, Iterable, Iterator

_FIRST_TO_LAST_WORD = re.compile(rb"[^ \r\n](?:[^\r\n]*[^ \r\n])?")


def split_words(text: bytes) -> Iterator[bytes]:
    """Return the words: the runs of anything but space, CR and LF.

    `bytes.split()` would also cut at tabs and form feeds, which belong to their words.
    """
    spaced = text.replace(b"\n", b" ").replace(b"\r", b" ")
    return filter(None, spaced.split(b" "))


def split_lines(text: bytes) -> list[bytes]:
    """Return the lines, each with its LF if it has one. A CR ends no line."""
    return io.BytesIO(text).readlines()


def join_lines(lines: Iterable[bytes]) -> bytes:
    """Return the lines as one text, with an LF after each."""
    return b"\n".join([*lines, b""])


def rewrite_words(text: bytes, rewrite: Callable[[bytes], bytes]) -> bytes:
    """Replace each word by `rewrite(word)`.

    Spaces between two words collapse to one, and any other gap stays. A word that is rewritten as
    nothing takes one space with it.
    """

    def rewrite_all(match: re.Match[bytes]) -> bytes:
        words = filter(None, match[0].split(b" "))
        results = map(rewrite, words)
        return b" ".join(filter(None, results))

    return _FIRST_TO_LAST_WORD.sub(rewrite_all, text)


def count_lines(text: bytes) -> int:
    """Return the number of LFs in the text."""
    return text.count(b"\n")


def is_utf8(text: bytes) -> bool:
    """Return whether the text is valid UTF-8."""
    try:
        text.decode()
    except UnicodeDecodeError:
        return False
    return True
