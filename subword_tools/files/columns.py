"""Takes the chosen columns out of tab-separated lines, and puts their results back."""

from __future__ import annotations

import operator
import sys
from collections.abc import Collection
from functools import partial
from typing import NoReturn

from subword_tools.engine import kernels
from subword_tools.errors import ArgumentError, BpeError, warn
from subword_tools.files.blocks import Block, keeping_last_line, lines_in


class Columns:
    """Makes each chosen cell a line of its own, so that no other code need know of columns."""

    def __init__(self, numbers: Collection[int]) -> None:
        self.indices = sorted({operator.index(number) - 1 for number in numbers})
        if not self.indices or self.indices[0] < 0 or self.indices[-1] >= sys.maxsize:
            raise ArgumentError("`columns` must be one or more numbers, counted from 1")

    def take(self, block: Block) -> Block:
        """Return a block of the chosen cells, which knows how to put their results back."""
        if block.line == 1 and b"\n" not in block.data and block.data.count(b"\r") > 1:
            warn(f"{block.name}: lines that end in CR alone are read as one row; end them with LF")
        cells = kernels.take_cells(block.data, self.indices)
        rows = kernels.count_lines(cells) // len(self.indices)
        if rows < lines_in(block.data):  # the kernel stops at a row with too few columns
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
        """Raise the error for a row that has too few columns."""
        line = block.data.split(b"\n")[index]
        found = line.count(b"\t") + 1
        problem = f"it has only {found}; separate columns with tabs"
        if not line.strip():
            problem = "the line is blank; delete it"
        needed = self.indices[-1] + 1
        raise BpeError(f"{block.place(index)}: column {needed} is asked for, but {problem}")


def keeping_final_crs(cells: bytes, results: bytes) -> bytes:
    """Add a CR to each line of `results` whose cell ended in one, as a row with CRLF does.

    This is for a job that drops line ends, because they have no ids.
    """
    if b"\r\n" not in cells:
        return results
    lines = zip(cells.split(b"\n"), results.split(b"\n"), strict=True)
    return b"\n".join(result + b"\r" if cell.endswith(b"\r") else result for cell, result in lines)
