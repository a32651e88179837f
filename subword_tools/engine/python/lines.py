"""Loops over whole lines, for files that must stay in step. A last line may lack its LF."""

from array import array

from subword_tools.engine.python.text import split_lines, split_words
from subword_tools.forks import importing


def end_of_line(text: bytes, number: int) -> int:
    """Return where the text after the first `number` lines starts."""
    first_lines = split_lines(text)[:number]
    return sum(map(len, first_lines))


def words_per_line(text: bytes) -> bytes:
    """Return the number of words on each line, as 32-bit numbers."""
    counts = array("I")
    for line in split_lines(text):
        words = list(split_words(line))
        counts.append(len(words))
    return counts.tobytes()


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
