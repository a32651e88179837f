"""What raw mode knows of each character. It is Unicode 16.0, whatever Python's own version is.

`unicode_table.txt` has three lines: its source; the kinds of all code points in order, as runs such
as `L26`; and each character that has another case, followed by its lower and its upper case.
"""

import os
from functools import cache
from typing import NamedTuple

LETTER, NUMBER, MARK, OTHER, ESCAPED = b"LNMOE"


class Characters(NamedTuple):
    kinds: bytes  # a byte for each code point
    cases: str  # groups of three: a character, its lower case and its upper case

    def kind(self, character: str) -> int:
        return self.kinds[ord(character)]

    def lower_and_upper(self) -> tuple[dict[int, int], dict[int, int]]:
        """Tables for `str.translate`."""
        cases = self.cases
        return str.maketrans(cases[::3], cases[1::3]), str.maketrans(cases[::3], cases[2::3])


@cache
def characters(escaped: str = "") -> Characters:
    """The characters in `escaped`, which are those of the separator, get that kind."""
    with open(os.path.join(os.path.dirname(__file__), "unicode_table.txt"), "rb") as file:
        _, runs, cases = file.read().splitlines()
    kinds = bytearray().join(run[:1] * int(run[1:]) for run in runs.split())
    for character in escaped:
        kinds[ord(character)] = ESCAPED
    return Characters(bytes(kinds), cases.decode())
