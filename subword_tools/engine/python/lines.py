"""Measures, hashes and selects lines, for cleaning parallel text. A last line may lack its LF."""

from array import array
from collections.abc import Iterator
from itertools import pairwise

from subword_tools.engine.python.text import split_lines, split_words
from subword_tools.forks import importing

_BLANK = 255


def end_of_line(text: bytes, number: int) -> int:
    """Return where the text after the first `number` lines starts."""
    first_lines = split_lines(text)[:number]
    return sum(map(len, first_lines))


def words_per_line(text: bytes, weights: bytes) -> bytes:
    """Return the number of words on each line, as 32-bit numbers.

    `weights` says, by code point, how many hundredths of a word a character is. A run between
    spaces counts as its rounded weight, but at least as one word. A line has no words if all its
    characters have the weight 255, which means blank. Only blanks may have a weight below U+0E00,
    from U+2000 to U+2FFF, or from U+A000 to U+DFFF.
    """
    counts = array("I")
    for line in split_lines(text):
        if all(weight == _BLANK for weight in _entries(line.removesuffix(b"\n"), weights)):
            counts.append(0)
        else:
            counts.append(sum(_words_in_run(run, weights) for run in split_words(line)))
    return counts.tobytes()


def _words_in_run(run: bytes, weights: bytes) -> int:
    if run.isascii() or not weights:
        return 1
    hundredths = sum(weight for weight in _entries(run, weights) if weight != _BLANK)
    return max((hundredths + 50) // 100, 1)


def _entries(text: bytes, table: bytes) -> Iterator[int]:
    """Yield each character's entry in a table, or 0 if it has none."""
    for code in map(ord, text.decode(errors="replace")):
        yield table[code] if code < len(table) else 0


def unusual_lines(text: bytes, classes: bytes) -> bytes:
    """Return a byte for each line, which is 1 if a table of characters marks it for a closer look.

    It does if a character has the class 255, or a lower class than the one before it, but not 0.
    `classes` is by code point, with 0 from the space to `z`. A final CR is ignored.
    """
    flags = bytearray()
    for line in split_lines(text):
        entries = [0, *_entries(line.removesuffix(b"\n").removesuffix(b"\r"), classes)]
        flags.append(255 in entries or any(0 < then < first for first, then in pairwise(entries)))
    return bytes(flags)


def hash_lines(text: bytes) -> bytes:
    """Return eight bytes for each line, which depend only on its words.

    Each engine has its own hash, so the results of the two cannot be compared.
    """
    with importing():
        from hashlib import blake2b  # slow to import

    hashes = []
    for line in split_lines(text):
        words = b" ".join(split_words(line))
        hashes.append(blake2b(words, digest_size=8).digest())
    return b"".join(hashes)


def keep_lines(text: bytes, kept: bytes) -> bytes:
    """Return the lines whose byte in `kept` is not 0."""
    return b"".join(line for line, keep in zip(split_lines(text), kept, strict=True) if keep)
