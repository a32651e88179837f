"""Takes cells out of tab-separated lines, and puts them back.

`columns` are counted from 0, and are in rising order.
"""

from subword_tools.engine.python.text import join_lines, split_lines


def _rows(text: bytes) -> list[list[bytes]]:
    """Return the cells of each line."""
    return [line.removesuffix(b"\n").split(b"\t") for line in split_lines(text)]


def take_cells(text: bytes, columns: list[int], width: int) -> bytes:
    """Return each cell in those columns as a line. Stop at a row that has not `width` cells.

    An empty line has an empty first cell, so it passes if only that is asked for.
    """
    cells = []
    for row in _rows(text):
        is_empty = row in ([b""], [b"\r"])
        if len(row) != width and not (is_empty and columns == [0]):
            break
        for column in columns:
            cells.append(row[column])
    return join_lines(cells)


def put_cells(text: bytes, columns: list[int], cells: bytes) -> bytes:
    """Return the text with the lines of `cells` in place of the cells in those columns."""
    replacements = iter(cells.split(b"\n"))
    lines = []
    for row in _rows(text):
        for column in columns:
            row[column] = next(replacements)
        lines.append(b"\t".join(row))
    if text.endswith(b"\n"):
        return join_lines(lines)
    return b"\n".join(lines)
