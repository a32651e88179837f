"""Measures text in words, even in scripts that put no spaces between them."""

from functools import cache

from subword_tools.engine import kernels

WHITE_SPACE = (
    "\t\v\f\r\x1c\x1d\x1e\x1f \x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008"
    "\u2009\u200a\u2028\u2029\u202f\u205f\u3000"
)
# The soft hyphen, the zero-width space, marks of direction, the word joiner and the byte-order mark
INVISIBLE = (
    "\xad\u061c\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069\ufeff"
)

# How many characters make a word, for each range of code points. With these numbers, translated
# news is about as long as its English source.
_CHARACTERS_IN_A_WORD = {
    (0x0E00, 0x0E7F): 5.5,  # Thai
    (0x0E80, 0x0EFF): 6.0,  # Lao
    (0x0F00, 0x0FFF): 7.0,  # Tibetan
    (0x1000, 0x109F): 7.0,  # Myanmar
    (0x1780, 0x17FF): 6.5,  # Khmer
    (0x3040, 0x30FF): 3.5,  # kana
    (0xFF66, 0xFF9F): 3.5,  # half-width kana
    (0x3400, 0x4DBF): 1.7,  # Han, as are the rest
    (0x4E00, 0x9FFF): 1.7,
    (0xF900, 0xFAFF): 1.7,
    (0x20000, 0x3FFFF): 1.7,
}
_BLANK = 255


def lengths_of_lines(text: bytes) -> bytes:
    """Return how many words each line holds, as 32-bit numbers.

    A run between spaces is one word, or more if it is in a script without spaces. A line that has
    only white space and invisible characters holds none.
    """
    return kernels.words_per_line(text, _weights())


def pieces_in_lines(text: bytes) -> bytes:
    """Return how many pieces each line of segmented text has, as 32-bit numbers."""
    return kernels.words_per_line(text, b"")


@cache
def _weights() -> bytes:
    """Return, by code point, how many hundredths of a word each character is."""
    weights = bytearray(0x40000)
    for (first, last), characters in _CHARACTERS_IN_A_WORD.items():
        weights[first : last + 1] = bytes([round(100 / characters)]) * (last + 1 - first)
    for character in WHITE_SPACE + INVISIBLE:
        weights[ord(character)] = _BLANK
    return bytes(weights)
