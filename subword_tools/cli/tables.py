"""Lines up text for a terminal."""

import re
from collections.abc import Sequence

from wcwidth import wcswidth as width

# Control characters, line separators, and the marks that reverse the rest of a line.
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    r"""Escapes what a terminal would obey rather than show: ESC becomes `\x1b`."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def table(rows: Sequence[Sequence[str]], aligned: str) -> str:
    """`aligned` has `<` or `>` for each column."""
    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]

    def pad(cell: str, size: int, side: str) -> str:
        gap = " " * (size - width(cell))
        return cell + gap if side == "<" else gap + cell

    return "".join("  ".join(map(pad, row, widths, aligned)).rstrip(" ") + "\n" for row in rows)


def ruler(items: Sequence[str], indent: int, gap: int) -> str:
    """Each item's index, to stand above it. An index with no room is left out."""
    line, column = "", indent
    for index, item in enumerate(items):
        if len(line) < column:
            line = line.ljust(column) + str(index)
        column += width(item) + gap
    return line
