"""Reads several files whose lines must stay side by side."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from subword_tools.engine import kernels
from subword_tools.errors import BpeError
from subword_tools.files.blocks import Block, lines_in, read_blocks
from subword_tools.files.inputs import Source, name_of


def read_in_step(sources: Sequence[Source]) -> Iterator[list[Block]]:
    """Yield lists with a block from each source, all of which cover the same line numbers."""
    readers = [_Reader(source) for source in sources]
    blocks: list[Block] = []
    while True:
        # Read ahead before yielding the previous blocks. So if small files differ in their number
        # of lines, the error comes before any output.
        available = [reader.fill() for reader in readers]
        if any(available) and not all(available):
            counts = ", ".join(f"{reader.name} has {reader.count_all()}" for reader in readers)
            raise BpeError(f"the files must have the same number of lines, but {counts}")
        if blocks:
            yield blocks
        if not any(available):
            return
        blocks = [reader.take(min(available)) for reader in readers]


class _Reader:
    """Reads one source, and gives out any number of its lines at a time."""

    def __init__(self, source: Source) -> None:
        self.name = name_of(source)
        self.blocks = read_blocks(source)
        self.data = b""  # the lines that are read and not yet taken
        self.held = 0  # how many those are
        self.taken = 0  # lines
        # `fill` reads on until it holds this many lines: half as many as the last block had. That
        # keeps a few leftover lines from being given out as a tiny block.
        self.wanted = 1

    def fill(self) -> int:
        """Read ahead, and return how many lines can be taken. That is 0 only at the end."""
        while self.held < self.wanted and (block := next(self.blocks, None)):
            lines = lines_in(block.data)
            self.data += block.data
            self.held += lines
            self.wanted = max(lines // 2, 1)
        return self.held

    def take(self, lines: int) -> Block:
        """Remove so many of the lines that are held, and return them as a block."""
        end = len(self.data) if lines == self.held else kernels.end_of_line(self.data, lines)
        block = Block(self.data[:end], self.name, self.taken + 1)
        self.data = self.data[end:]
        self.held -= lines
        self.taken += lines
        return block

    def count_all(self) -> int:
        """Read to the end, and return the number of lines in the whole source."""
        return self.taken + self.held + sum(lines_in(block.data) for block in self.blocks)
