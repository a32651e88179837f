"""Prints engine/unicode_table.txt from the Unicode data of the Python that runs it.

The table is part of the format of raw text. A newer one would cut some texts differently, so it
would need a new word in the codes' mode line.
"""

import sys
import unicodedata
from itertools import groupby


def kind_of(character):
    category = unicodedata.category(character)
    if category in ("Cc", "Zs", "Zl", "Zp") or character == "\ufeff":
        return "E"
    return category[0] if category[0] in "LNM" else "O"


def cases_of(character):
    """Its lower and upper case. It stays as it is where the other case is not one character."""
    return [
        case if len(case) == 1 else character for case in (character.lower(), character.upper())
    ]


if __name__ == "__main__":
    characters = [*map(chr, range(sys.maxunicode + 1))]
    print(f"Unicode {unicodedata.unidata_version}, from the Unicode Character Database")
    print(*(f"{kind}{len([*run])}" for kind, run in groupby(map(kind_of, characters))))
    cased = [[c, *cases_of(c)] for c in characters if cases_of(c) != [c, c]]
    print("".join(map("".join, cased)))
