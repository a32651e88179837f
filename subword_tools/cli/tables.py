"""Lines up text for a terminal."""

import unicodedata
from collections.abc import Sequence


def width(text: str) -> int:
    """In columns: a Chinese character takes two, and a combining mark none."""
    spacing = (c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in spacing)


def table(rows: Sequence[Sequence[str]], aligned: str) -> str:
    """`aligned` has `<` or `>` for each column."""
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
