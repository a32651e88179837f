"""Reads several files whose lines must stay side by side."""

from collections.abc import Iterator, Sequence

from subword_tools.engine import kernels
from subword_tools.errors import BpeError
from subword_tools.files.memory import reuse_freed_memory
from subword_tools.files.reading.blocks import Block, lines_in, read_blocks, refuse_cr_line_ends
from subword_tools.files.reading.inputs import Source, name_of, one_line_each
from subword_tools.files.reading.pipes import sharing_waits

# How many lines to wait for from one of several pipes. It is few, because the other pipes must
# store as many lines meanwhile, and theirs may be much longer.
_LINES_FROM_A_PIPE = 200


def read_in_step(sources: Sequence[Source]) -> Iterator[list[Block]]:
    """Read several files together. Yield lists that hold the same range of lines from each."""
    reuse_freed_memory()
    with sharing_waits(sources) as pipes:
        readers = [
            _Reader(pipes.get(index) or one_line_each(source), live=index in pipes)
            for index, source in enumerate(sources)
        ]
        blocks: list[Block] = []
        while True:
            # Read ahead before yielding the previous blocks. So if small files differ in their
            # number of lines, the error comes before any output.
            available = [reader.fill() for reader in readers]
            if any(available) and not all(available):
                _skip_to_the_ends(readers)
                counts = ", ".join(f"{reader.name} has {reader.taken}" for reader in readers)
                raise BpeError(f"the files must have the same number of lines, but {counts}")
            if blocks:
                yield blocks
            if not any(available):
                return
            blocks = [reader.take(min(available)) for reader in readers]


class _Reader:
    """Reads one source, and gives out any number of its lines at a time."""

    def __init__(self, source: Source, live: bool) -> None:
        self.name = name_of(source)
        self.live = live
        self.blocks = read_blocks(source, live=live)
        self.data = b""  # the lines that are read and not yet taken
        self.held = 0  # how many those are
        self.taken = 0  # lines
        # `fill` reads on until it holds this many lines: half as many as the last block had. That
        # keeps a few leftover lines from being given out as a tiny block.
        self.wanted = _LINES_FROM_A_PIPE if live else 1

    def fill(self) -> int:
        """Read ahead, and return how many lines can be taken. That is 0 only at the end."""
        while self.held < self.wanted and (block := next(self.blocks, None)):
            refuse_cr_line_ends(block)
            lines = lines_in(block.data)
            self.data += block.data
            self.held += lines
            if not self.live:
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


def _skip_to_the_ends(readers: list[_Reader]) -> None:
    """Take all remaining lines, still in step, so that no pipe's writer is left waiting."""
    while unfinished := [reader for reader in readers if reader.fill()]:
        lines = min(reader.held for reader in unfinished)
        for reader in unfinished:
            reader.take(lines)
