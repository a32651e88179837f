"""Reads and writes lines of ids as binary numbers side by side, as the engine gives them.

Each is little-endian, in two bytes if the table allows and otherwise in four. The greatest number
ends a line. In two bytes, the lines `5 258` and `7` are:

    05 00  02 01  ff ff  07 00  ff ff
"""

from __future__ import annotations

import struct
from collections.abc import Iterator, Sequence

TYPE_CODES = {2: "H", 4: "I", 8: "Q"}  # the letter for an unsigned number of so many bytes


def line_end(width: int) -> int:
    """Return the number that ends a line, if ids have so many bytes."""
    return (1 << 8 * width) - 1


def unlisted_id(width: int) -> int:
    """Return the number that stands for a piece with no id, in a table with no unknown token."""
    return line_end(width) - 1


def width_for(table_size: int) -> int:
    """Return the bytes that an id takes, if every id is less than `table_size`."""
    return 2 if table_size <= unlisted_id(2) else 4


def pack(numbers: Sequence[int], width: int) -> bytes:
    """Return the numbers in `width` bytes each."""
    return struct.pack(f"<{len(numbers)}{TYPE_CODES[width]}", *numbers)


def unpack(packed: bytes, width: int) -> list[int]:
    """Return the numbers that the bytes hold, each of which takes `width` bytes."""
    return list(struct.unpack(f"<{len(packed) // width}{TYPE_CODES[width]}", packed))


def packed_line_end(width: int) -> bytes:
    """Return the bytes that end a line of ids."""
    return pack([line_end(width)], width)


def lines_of(packed: bytes, width: int) -> Iterator[list[int]]:
    """Yield the ids of each line that has its line end."""
    end = line_end(width)
    ids: list[int] = []
    for number in unpack(packed, width):
        if number == end:
            yield ids
            ids = []
        else:
            ids.append(number)
