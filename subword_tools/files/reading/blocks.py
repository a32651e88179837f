"""Reads a file, a stream or a list of lines in blocks: about a megabyte of whole lines each.

A block is valid UTF-8. A word of more than 16 MiB, or a line of more than 1 GiB, is refused.
"""

import codecs
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any, NamedTuple

from subword_tools.engine import kernels
from subword_tools.errors import BpeError
from subword_tools.files import system
from subword_tools.files.compression import compression_of, decompressed
from subword_tools.files.reading import other_kinds
from subword_tools.files.reading.encodings import as_utf8, is_plain_utf8, undecodable
from subword_tools.files.reading.inputs import (
    Input,
    Source,
    files_of,
    name_of,
)
from subword_tools.files.reading.ranges import Lines, can_read_ranges, read_ranges
from subword_tools.files.threads.workers import Task, ready

BLOCK_SIZE = 1 << 20
MAX_WORD = 16 << 20
MAX_LINE = 1 << 30
_DELIMITER = re.compile(rb"[ \r\n]|\Z")

_MANY_CRS = 20  # on one line; a few may be strays


def _unchanged(data: bytes) -> bytes:
    return data


class Block(NamedTuple):
    """Some whole lines of text, with the name of their file and their place in it."""

    data: bytes
    name: str
    line: int  # the number of its first line
    # With columns, each line of the source is several lines of `data`, one for each cell.
    cells: int = 1
    put_back: Callable[[bytes], bytes] = _unchanged  # turns rewritten data into output lines

    def place(self, lines_before: int = 0) -> str:
        """Return `file:line` for the line that follows so many lines of the data."""
        return f"{self.name}:{self.line + lines_before // self.cells}"

    @property
    def first_cell(self) -> int:
        """The number of the first line, from 1, if each chosen column of a row counts as a line."""
        return (self.line - 1) * self.cells + 1


def read_blocks(source: Source, **options: Any) -> Iterator[Block]:
    """Yield a source's text, many whole lines at a time. The options go to `block_tasks`."""
    return (task.run() for task in block_tasks(source, **options))


def block_tasks(
    source: Source,
    *,
    scale: int = 1,
    live: bool = False,
    remedy: str | None = None,
    repair: Callable[[bytes], bytes] = _unchanged,
) -> Iterator[Task[Block]]:
    """Cut a source into blocks of whole lines, and yield for each a task that reads and checks it.

    A block has about `scale` times BLOCK_SIZE bytes or, if `live`, what a pipe has ready. Lines
    that are not UTF-8 go through `repair`. If that does not help, the error suggests naming an
    encoding, or else the given `remedy`.
    """
    files = files_of(source)
    remedy = remedy or "name its exact `encoding`, use `errors='replace'`, or decompress it"
    for file in files:
        checker = _Checker(name_of(file), remedy, repair, file_follows=file is not files[-1])
        for task in _lines_of(file, scale * BLOCK_SIZE, live, remedy):
            yield task.then(checker.block_of)


def _lines_of(file: Input, size: int, live: bool, remedy: str) -> Iterator[Task[Lines]]:
    """Yield tasks that each give some whole lines of one file, and the number of the first.

    For a regular, uncompressed UTF-8 file, each task reads its own range of bytes. Any other file,
    and whatever `read_ranges` leaves, is read in order on this thread.
    """
    source: Any = file.source
    name = name_of(file)
    line = 1
    is_compressed = False
    with ExitStack() as stack:
        if isinstance(source, str | os.PathLike):
            is_compressed = compression_of(name) is not None
            source = stack.enter_context(open(source, "rb"))
            if is_compressed:  # a pointer keeps the name, but is not compressed
                other_kinds.refuse_lfs_pointer(source.peek(), name)
        if not is_compressed and is_plain_utf8(file) and can_read_ranges(source):
            line = yield from read_ranges(source, name, size, file.progress)
        chunks = decompressed(source, name, size) if is_compressed else _read(source, size, live)
        yield from _whole_lines(as_utf8(chunks, file, remedy), name, line)


@dataclass
class _Checker:
    """Checks that the lines read from one file are UTF-8 text, and labels them with their place."""

    name: str
    remedy: str  # what an error advises for text that is not UTF-8
    repair: Callable[[bytes], bytes]  # is tried on such text first
    file_follows: bool
    start: bytes = b""  # the file's first bytes, so that an error can say what kind of file it is

    def block_of(self, lines: Lines) -> Block:
        """Check that the lines are UTF-8, and drop a byte order mark at the file's start."""
        data, line = lines
        if line == 1:
            self.start = data[:64]
            data = data.removeprefix(codecs.BOM_UTF8)
            other_kinds.refuse_other_kinds(data[: other_kinds.SAMPLE], self.name)
        if not kernels.is_utf8(data):
            data = self.repair(data)
            try:
                data.decode()
            except UnicodeDecodeError as error:
                place = Block(data, self.name, line).place(data.count(b"\n", 0, error.start))
                remedy = other_kinds.advice_for(self.start) or self.remedy
                raise undecodable(place, "UTF-8", error, remedy) from None
        # End the last line, so that it does not join the first line of the next file.
        if self.file_follows and has_unfinished_line(data):
            data += b"\n"
        return Block(data, self.name, line)


def refuse_cr_line_ends(block: Block) -> None:
    """Refuse a file whose lines end in CR alone, for a job that would take them for one line."""
    if block.line != 1:
        return
    first_end = block.data.find(b"\n")
    if first_end == -1:
        ends_in_cr = b"\r" in block.data
    else:
        ends_in_cr = block.data.count(b"\r", 0, first_end) >= _MANY_CRS
    if ends_in_cr:
        raise BpeError(f"{block.name}: its lines end in CR alone; end them with LF or CRLF")


def read_list(source: Source, repair: Callable[[bytes], bytes] = _unchanged) -> Iterator[Block]:
    """Read codes or a vocabulary, many lines at a time, with LF ending every line.

    Symbols and words never hold a CR, so here a CR ends a line too. Text that is not UTF-8 goes
    through `repair` before it is refused.
    """
    for block in read_blocks(source, remedy="save the file as UTF-8", repair=repair):
        yield block._replace(data=with_plain_line_ends(block.data))


def with_plain_line_ends(data: bytes) -> bytes:
    """Return the data with every line, even the last, ended by LF and not by CR or CR LF."""
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if has_unfinished_line(data):
        data += b"\n"
    return data


def has_unfinished_line(data: bytes) -> bool:
    """Return True if the data ends in a line that has no LF."""
    return bool(data) and not data.endswith(b"\n")


def lines_in(data: bytes) -> int:
    """Return the number of lines, including a last one that has no LF."""
    finished = kernels.count_lines(data)
    return finished + 1 if has_unfinished_line(data) else finished


def keeping_last_line(before: bytes, after: bytes) -> bytes:
    """Return the rewritten text `after`, with as many lines as it had `before`.

    A last line that has no LF would vanish if it lost all its words, so then it gets an LF.
    """
    if has_unfinished_line(before) and not has_unfinished_line(after):
        return after + b"\n"
    return after


def in_portions(lines: bytes, size: int) -> Iterator[bytes]:
    """Cut text into parts of about `size` bytes, each of which ends where a line does."""
    start = 0
    while start < len(lines):
        end = lines.find(b"\n", start + size) + 1 or len(lines)
        yield lines[start:end]
        start = end


def split_blocks(lines: bytes, line: int = 1) -> Iterator[Task[Block]]:
    """Cut text in memory into parts for threads to share. Its first line is number `line`."""
    for data in in_portions(lines, BLOCK_SIZE):
        yield ready(Block(data, "<text>", line), len(data))
        line += kernels.count_lines(data)


def _read(source: Any, size: int, live: bool) -> Iterator[bytes | str]:
    """Yield chunks of about `size` from an open file, or from an iterable of lines."""
    if hasattr(source, "read"):
        system.widen_pipe(source)
        read = getattr(source, "read1", source.read) if live else source.read
        try:
            while chunk := read(size):
                yield chunk
        except OSError as error:
            if error.errno:
                error.filename = name_of(source)
            raise
    else:
        yield from _join_lines(source, size)


def _join_lines(lines: Iterable[str], size: int) -> Iterator[str]:
    """Join lines into chunks of about `size` characters, adding any LF that is missing."""
    batch = []
    length = 0
    for line in lines:
        batch.append(line if line.endswith("\n") else line + "\n")
        length += len(line) + 1
        if length >= size:
            yield "".join(batch)
            batch = []
            length = 0
    yield "".join(batch)


def _whole_lines(chunks: Iterable[bytes], name: str, line: int) -> Iterator[Task[Lines]]:
    """Regroup the chunks into whole lines, and yield a task for each group.

    Raise BpeError for a word longer than MAX_WORD, or a line longer than MAX_LINE.
    """
    held: list[bytes] = []  # the line that is not finished yet
    line_size = 0  # of that line so far
    word_size = 0  # of its last word so far
    for chunk in _at_most(chunks, MAX_WORD):
        # Only a word or a line that spans chunks can pass its limit.
        first_gap = _DELIMITER.search(chunk)
        if first_gap and word_size + first_gap.start() > MAX_WORD:
            raise BpeError(f"{name}:{line}: a word is longer than 16 MiB; is this text?")
        ends_a_line = b"\n" in chunk
        rest_of_line = chunk.find(b"\n") if ends_a_line else len(chunk)
        if line_size + rest_of_line > MAX_LINE:
            raise BpeError(f"{name}:{line}: the line is longer than 1 GiB; end lines with LF")

        if ends_a_line:
            end = chunk.rfind(b"\n") + 1
            data = b"".join([*held, memoryview(chunk)[:end]])
            chunk = chunk[end:]
            held = []
            line_size = 0
            word_size = 0
            yield ready((data, line), len(data))
            line += kernels.count_lines(data)

        held.append(chunk)
        line_size += len(chunk)
        last_gap = max(chunk.rfind(b" "), chunk.rfind(b"\r"))
        if last_gap < 0:
            word_size += len(chunk)
        else:
            word_size = len(chunk) - (last_gap + 1)
    if line_size:
        data = b"".join(held)
        held.clear()  # or a long line would be in memory twice
        yield ready((data, line), len(data))


def _at_most(chunks: Iterable[bytes], size: int) -> Iterator[bytes]:
    """Yield the same bytes, in chunks no longer than `size`."""
    for chunk in chunks:
        for start in range(0, len(chunk), size):
            yield chunk[start : start + size]
