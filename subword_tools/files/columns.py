"""Takes the chosen columns out of tab-separated lines, and puts their results back."""

from __future__ import annotations

import operator
from collections.abc import Collection, Iterator
from functools import partial

from subword_tools.errors import ArgumentError, BpeError, warn
from subword_tools.files.blocks import Block, keeping_last_line


class Columns:
    """Makes each chosen cell a line of its own, so that no other code need know of columns."""

    def __init__(self, numbers: Collection[int]) -> None:
        self.indices = sorted({operator.index(number) - 1 for number in numbers})
        if not self.indices or self.indices[0] < 0:
            raise ArgumentError("`columns` must be one or more numbers, counted from 1")

    def take(self, block: Block) -> Block:
        if block.line == 1 and b"\n" not in block.data and block.data.count(b"\r") > 1:
            warn(f"{block.name}: lines that end in CR alone are read as one row; end them with LF")
        cells = [row[index] for row in self._rows(block) for index in self.indices]
        return block._replace(
            data=b"\n".join([*cells, b""]),
            cells=len(self.indices),
            put_back=partial(self._put_back, block),
        )

    def _put_back(self, block: Block, text: bytes) -> bytes:
        if (tab := text.find(b"\t")) >= 0:
            place = block.place(text.count(b"\n", 0, tab) // len(self.indices))
            raise BpeError(
                f"{place}: a column would gain a tab, from the separator or a byte piece"
            )
        cells, lines = iter(text.split(b"\n")), []
        for row in self._rows(block):
            for index in self.indices:
                row[index] = next(cells)
            lines.append(b"\t".join(row))
        ending = b"\n" * block.data.endswith(b"\n")
        return keeping_last_line(block.data, b"\n".join(lines) + ending)

    def _rows(self, block: Block) -> Iterator[list[bytes]]:
        needed = self.indices[-1] + 1
        lines = block.data.removesuffix(b"\n").split(b"\n") if block.data else []
        for number, line in enumerate(lines):
            row = line.split(b"\t", needed)
            if len(row) < needed:
                problem = f"it has only {len(row)}; separate columns with tabs"
                if not line.strip():
                    problem = "the line is blank; delete it"
                raise BpeError(
                    f"{block.place(number)}: column {needed} is asked for, but {problem}"
                )
            yield row
