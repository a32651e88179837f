"""Tells letters from digits and punctuation, and gives their cases, for cutting untokenised text.

The data is Unicode 16.0, whatever Python's own version is.

`unicode_table.txt` has three lines: its source; the kinds of all code points in order, as runs such
as `L26`; and each character that has another case, followed by its lower and its upper case.
"""

import os
from functools import cache
from typing import NamedTuple

# The kinds of characters. Each is one byte, so that a regular expression can match a row of kinds.
LETTER = ord("L")
NUMBER = ord("N")
MARK = ord("M")  # combines with the character before it
OTHER = ord("O")
ESCAPED = ord("E")  # is written as a piece such as <U+00A0>


class Characters(NamedTuple):
    """For every character: whether it is a letter, a digit and so on, and its other case."""

    kinds: bytes  # a byte for each code point
    cases: str  # groups of three: a character, its lower case and its upper case

    def kind(self, character: str) -> int:
        """Return LETTER, NUMBER, MARK, OTHER or ESCAPED."""
        return self.kinds[ord(character)]

    def lower_and_upper(self) -> tuple[dict[int, int], dict[int, int]]:
        """Return two tables for `str.translate`: one to lower case, and one to upper case."""
        originals = self.cases[0::3]
        lower = self.cases[1::3]
        upper = self.cases[2::3]
        return str.maketrans(originals, lower), str.maketrans(originals, upper)


@cache
def characters_with(escaped: str, joiners: str, punctuation_runs: bool) -> Characters:
    """Return the table with some characters reclassified, which changes where text is cut.

    The `escaped` characters, which are those of the separator, are written as escapes. The
    `joiners` count as marks. With `punctuation_runs`, all other punctuation counts as numbers.
    """
    kinds = bytearray(characters().kinds)
    if punctuation_runs:
        kinds = kinds.translate(bytes.maketrans(bytes([OTHER]), bytes([NUMBER])))
    for character in joiners:
        kinds[ord(character)] = MARK
    for character in escaped:
        kinds[ord(character)] = ESCAPED
    return Characters(bytes(kinds), characters().cases)


@cache
def characters() -> Characters:
    """Read the table of characters."""
    with open(os.path.join(os.path.dirname(__file__), "unicode_table.txt"), "rb") as file:
        _source, runs, cases = file.read().splitlines()
    kinds = bytearray()
    for run in runs.split():
        kind = run[:1]
        length = int(run[1:])
        kinds += kind * length
    return Characters(bytes(kinds), cases.decode())
