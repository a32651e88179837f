"""Takes the chosen columns out of tab-separated lines, and puts their results back."""

import operator
import re
import sys
from collections.abc import Collection
from functools import partial
from typing import NoReturn

from subword_tools.engine import kernels
from subword_tools.errors import ArgumentError, BpeError
from subword_tools.files.reading.blocks import (
    Block,
    keeping_last_line,
    lines_in,
    refuse_cr_line_ends,
)

_VISIBLE = re.compile(rb"\S")


class Columns:
    """Takes chosen columns out of tab-separated rows, and makes each of their cells a line.

    So no other code need know of columns. All rows of a file must be equally wide, because a tab
    in a sentence shifts the later columns.
    """

    def __init__(self, numbers: Collection[int]) -> None:
        self.indices = sorted({operator.index(number) - 1 for number in numbers})
        if not self.indices or self.indices[0] < 0 or self.indices[-1] >= sys.maxsize:
            raise ArgumentError("`columns` must be one or more numbers, counted from 1")
        # For each file, the width and the place of one row. Blocks come in any order, on threads.
        self._models: dict[str, tuple[int, str]] = {}

    def width_of(self, block: Block) -> int:
        """Return how many columns each row of the block must have."""
        text = block.data
        visible = _VISIBLE.search(text)  # a blank row is no model
        start = text.rfind(b"\n", 0, visible.start()) + 1 if visible else 0
        end = text.find(b"\n", start) + 1 or len(text)
        model = (text.count(b"\t", start, end) + 1, block.place(text.count(b"\n", 0, start)))
        if visible and model[0] > self.indices[-1]:
            self._models.setdefault(block.name, model)
        width, _ = self._models.get(block.name, model)
        return max(width, self.indices[-1] + 1)

    def take(self, block: Block) -> Block:
        """Return the chosen cells of some rows, one on each line.

        The result's `put_back` takes a new line for each cell, and returns the whole rows.
        """
        refuse_cr_line_ends(block)
        cells = kernels.take_cells(block.data, self.indices, self.width_of(block))
        rows = kernels.count_lines(cells) // len(self.indices)
        if rows < lines_in(block.data):  # the kernel stops at a row of another width
            self._refuse_row(block, rows)
        put_back = partial(self._put_back, block)
        return block._replace(data=cells, cells=len(self.indices), put_back=put_back)

    def _put_back(self, block: Block, text: bytes) -> bytes:
        """Return the block's rows, with the lines of `text` in place of the chosen cells."""
        if (tab := text.find(b"\t")) >= 0:
            place = block.place(text.count(b"\n", 0, tab) // len(self.indices))
            raise BpeError(
                f"{place}: a column would gain a tab, from the separator or a byte piece"
            )
        return keeping_last_line(block.data, kernels.put_cells(block.data, self.indices, text))

    def _refuse_row(self, block: Block, index: int) -> NoReturn:
        """Raise the error for a row that has too few columns, or not as many as the others."""
        line = block.data.split(b"\n")[index]
        found = line.count(b"\t") + 1
        needed = self.indices[-1] + 1
        if found >= needed and line.strip():
            width, model = self._models.get(block.name, (self.width_of(block), block.place()))
            raise BpeError(
                f"{block.place(index)}: the row has {found} columns, but {model} has {width}; "
                "remove any tab inside a sentence, and give every row as many columns"
            )
        problem = f"it has only {found}; separate columns with tabs"
        if not line.strip():
            problem = "the line is blank; delete it"
        raise BpeError(f"{block.place(index)}: column {needed} is asked for, but {problem}")


def keeping_final_crs(cells: bytes, results: bytes) -> bytes:
    """Add a CR to each line of `results` whose cell ended in one, as a row with CRLF does.

    This is for a job that drops line ends, because they have no ids.
    """
    if b"\r\n" not in cells:
        return results
    lines = zip(cells.split(b"\n"), results.split(b"\n"), strict=True)
    return b"\n".join(result + b"\r" if cell.endswith(b"\r") else result for cell, result in lines)
