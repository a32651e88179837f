"""The cells of tab-separated lines. `columns` are counted from 0, and rise."""

import io
from itertools import takewhile


def _rows(text: bytes) -> list[list[bytes]]:
    return [line.removesuffix(b"\n").split(b"\t") for line in io.BytesIO(text)]


def take_cells(text: bytes, columns: list[int]) -> bytes:
    """Each of those cells as a line. It stops at a row that is too short."""
    rows = takewhile(lambda row: len(row) > columns[-1], _rows(text))
    return b"".join(row[column] + b"\n" for row in rows for column in columns)


def put_cells(text: bytes, columns: list[int], cells: bytes) -> bytes:
    """The text with the lines of `cells` in place of those that were taken."""
    rows, replacements = _rows(text), iter(cells.split(b"\n"))
    for row in rows:
        for column in columns:
            row[column] = next(replacements)
    return b"\n".join(map(b"\t".join, rows)) + b"\n" * text.endswith(b"\n")
