"""Loops over text: its words, its lines, and whether it is UTF-8."""

import re
from collections.abc import Callable, Iterator

_FIRST_TO_LAST_WORD = re.compile(rb"[^ \r\n](?:[^\r\n]*[^ \r\n])?")


def split_words(text: bytes) -> Iterator[bytes]:
    """Runs of anything but space, CR and LF. (`bytes.split()` would also cut at tabs.)"""
    return filter(None, text.replace(b"\n", b" ").replace(b"\r", b" ").split(b" "))


def rewrite_words(text: bytes, rewrite: Callable[[bytes], bytes]) -> bytes:
    """Replace each word. Spaces between two words collapse to one, and any other gap stays.

    A word that is rewritten as nothing takes one space with it.
    """

    def rewrite_all(words: re.Match[bytes]) -> bytes:
        return b" ".join(filter(None, map(rewrite, filter(None, words[0].split(b" ")))))

    return _FIRST_TO_LAST_WORD.sub(rewrite_all, text)


def count_lines(text: bytes) -> int:
    return text.count(b"\n")


def is_utf8(text: bytes) -> bool:
    try:
        text.decode()
    except UnicodeDecodeError:
        return False
    return True
