"""Lines up text for a terminal."""

import re
from collections.abc import Sequence

from subword_tools.forks import importing

# Control characters, line separators, and the marks that reverse the rest of a line.
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    r"""Escape the characters that a terminal would obey rather than show: ESC becomes `\x1b`."""
    return _UNPRINTABLE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def table(rows: Sequence[Sequence[str]], aligned: str) -> str:
    """Return the rows as lines of text, with their columns lined up.

    `aligned` has a character for each column: `<` aligns it to the left, and `>` to the right.
    """
    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]

    def pad(cell: str, size: int, side: str) -> str:
        gap = " " * (size - width(cell))
        return cell + gap if side == "<" else gap + cell

    lines = []
    for row in rows:
        cells = map(pad, row, widths, aligned)
        lines.append("  ".join(cells).rstrip(" ") + "\n")
    return "".join(lines)


def ruler(items: Sequence[str], indent: int, gap: int) -> str:
    """Return a line of indices to print above the items, each where its item starts.

    The items start at column `indent`, and stand `gap` columns apart. An index is left out if it
    would touch the one before it.
    """
    line = ""
    column = indent
    for index, item in enumerate(items):
        if len(line) < column:
            line = line.ljust(column) + str(index)
        column += width(item) + gap
    return line


def width(text: str) -> int:
    """Return how many columns of a terminal the text takes. A Chinese character takes two."""
    with importing():
        from wcwidth import wcswidth  # slow to import, and JSON needs no table

    return int(wcswidth(text))
