"""Reading: any source becomes blocks, which are whole lines of valid UTF-8 within the limits."""

from __future__ import annotations

import codecs
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from typing import Any, NamedTuple

from subword_tools.engine import kernels
from subword_tools.errors import BpeError
from subword_tools.files import system
from subword_tools.files.compression import compression_of, decompressed
from subword_tools.files.inputs import Input, Source, files_of, name_of
from subword_tools.files.ranges import Lines, can_read_ranges, read_ranges
from subword_tools.files.threads import Task, ready
from subword_tools.files.wrong_files import advice_for, warn_of_nuls

BLOCK_SIZE = 1 << 20
MAX_WORD = 16 << 20
MAX_LINE = 1 << 30
_DELIMITER = re.compile(rb"[ \r\n]|\Z")


class Block(NamedTuple):
    data: bytes
    name: str
    line: int  # the number of its first line
    # With columns, each line of the source is several lines of `data`, one for each cell.
    cells: int = 1
    put_back: Callable[[bytes], bytes] = bytes  # turns rewritten data into lines of the output

    def place(self, lines_before: int = 0) -> str:
        """For a message: the file and line that the data has reached after so many lines."""
        return f"{self.name}:{self.line + lines_before // self.cells}"

    @property
    def first_cell(self) -> int:
        """The number of the data's first line, if each cell of the source counts as a line."""
        return (self.line - 1) * self.cells + 1


def read_blocks(source: Source, remedy: str | None = None) -> Iterator[Block]:
    return (task.run() for task in block_tasks(source, remedy=remedy))


def block_tasks(
    source: Source, *, scale: int = 1, live: bool = False, remedy: str | None = None
) -> Iterator[Task[Block]]:
    """Tasks for blocks of about `scale` times BLOCK_SIZE or, if `live`, of what a pipe has ready.

    An error for bytes that are not text suggests naming an encoding, or else the given `remedy`.
    """
    files = list(files_of(source))
    remedy = remedy or "name its exact `encoding`, use `errors='replace'`, or decompress it"
    for file in files:
        check = _Checker(name_of(file), remedy, file_follows=file is not files[-1]).block_of
        try:
            yield from (lines.then(check) for lines in _lines_of(file, scale * BLOCK_SIZE, live))
        except _Undecodable as error:
            raise BpeError(f"{error}; {remedy}") from None


def _lines_of(file: Input, size: int, live: bool) -> Iterator[Task[Lines]]:
    source: Any = file.source
    name, line = name_of(file), 1
    with ExitStack() as stack:
        is_compressed = isinstance(source, str | os.PathLike) and compression_of(name)
        if isinstance(source, str | os.PathLike):
            source = stack.enter_context(open(source, "rb"))
        if not is_compressed and _is_plain_utf8(file) and can_read_ranges(source):
            line = yield from read_ranges(source, name, size, file.progress)
        chunks = decompressed(source, name, size) if is_compressed else _read(source, size, live)
        yield from _whole_lines(_as_utf8(chunks, file), name, line)


class _Checker:
    def __init__(self, name: str, remedy: str, file_follows: bool) -> None:
        self.name, self.remedy, self.file_follows = name, remedy, file_follows
        self.start = b""  # of the file, which may show why it is not text

    def block_of(self, lines: Lines) -> Block:
        data, line = lines
        if line == 1:
            self.start = data[:64]
            data = data.removeprefix(codecs.BOM_UTF8)
        if not kernels.is_utf8(data):
            try:
                data.decode()
            except UnicodeDecodeError as error:
                place = Block(data, self.name, line).place(data.count(b"\n", 0, error.start))
                remedy = advice_for(self.start) or self.remedy
                raise BpeError(f"{_undecodable(place, 'UTF-8', error)}; {remedy}") from None
        if line == 1:
            warn_of_nuls(data, self.name)
        if self.file_follows and not data.endswith(b"\n"):  # or two lines would join
            data += b"\n"
        return Block(data, self.name, line)


def read_list(source: Source) -> Iterator[Block]:
    """Blocks of a file that lists symbols or words. Those never hold a CR, so a CR ends a line."""
    for block in read_blocks(source, remedy="save the file as UTF-8"):
        yield block._replace(data=with_plain_line_ends(block.data))


def with_plain_line_ends(data: bytes) -> bytes:
    data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in data else data
    return data if data.endswith(b"\n") or not data else data + b"\n"


def lines_in(data: bytes) -> int:
    return kernels.count_lines(data) + (data[-1:] not in b"\n")


def keeping_last_line(before: bytes, after: bytes) -> bytes:
    """A last line that has no LF would vanish if it lost all its words, so then it gets an LF."""
    emptied = before[-1:] not in b"\n" and after[-1:] in b"\n"
    return after + b"\n" if emptied else after


def split_blocks(lines: bytes, line: int = 1) -> Iterator[Task[Block]]:
    """Blocks of lines that are in memory and need no checking. The first has the number `line`."""
    start = 0
    while start < len(lines):
        end = lines.find(b"\n", start + BLOCK_SIZE) + 1 or len(lines)
        data = lines[start:end]
        yield ready(Block(data, "<text>", line), len(data))
        start, line = end, line + kernels.count_lines(data)


class _Undecodable(Exception):
    pass


def _read(source: Any, size: int, live: bool) -> Iterator[bytes | str]:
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
    batch, length = [], 0
    for line in lines:
        batch.append(line if line.endswith("\n") else line + "\n")
        length += len(line) + 1
        if length >= size:
            yield "".join(batch)
            batch, length = [], 0
    yield "".join(batch)


def _is_plain_utf8(how: Input) -> bool:
    return codecs.lookup(how.encoding).name == "utf-8" and how.errors == "strict"


def _as_utf8(chunks: Iterable[bytes | str], how: Input) -> Iterator[bytes]:
    """Plain UTF-8 passes through unchecked: checking it a block at a time is much faster."""
    plain = _is_plain_utf8(how)
    decoder = codecs.getincrementaldecoder(how.encoding)(how.errors)
    line = 1

    def decode(chunk: bytes, final: bool = False) -> str:
        nonlocal line
        state = decoder.getstate()
        try:
            text = decoder.decode(chunk, final)
        except UnicodeError as error:
            if len(chunk) <= 1:
                raise _undecodable(f"{name_of(how)}:{line}", how.encoding, error) from None
            decoder.setstate(state)  # go again by halves, to count the lines before the fault
            return decode(chunk[: len(chunk) // 2]) + decode(chunk[len(chunk) // 2 :])
        line += text.count("\n")
        return text

    for chunk in chunks:
        if how.progress:
            how.progress(len(chunk))
        if isinstance(chunk, bytes) and plain:
            yield chunk
        else:
            yield (chunk if isinstance(chunk, str) else decode(chunk)).encode(
                errors="surrogatepass"
            )
    yield decode(b"", final=True).encode(errors="surrogatepass")


def _whole_lines(chunks: Iterable[bytes], name: str, line: int) -> Iterator[Task[Lines]]:
    held: list[bytes] = []  # the line that is not finished yet
    line_size = word_size = 0
    for chunk in _at_most(chunks, MAX_WORD):
        # Only a word or a line that spans chunks can pass its limit.
        first_gap = _DELIMITER.search(chunk)
        if first_gap and word_size + first_gap.start() > MAX_WORD:
            raise BpeError(f"{name}:{line}: a word is longer than 16 MiB; is this text?")
        end = chunk.rfind(b"\n") + 1
        if line_size + (chunk.find(b"\n") if end else len(chunk)) > MAX_LINE:
            raise BpeError(f"{name}:{line}: the line is longer than 1 GiB; end lines with LF")
        if end:
            data = b"".join([*held, memoryview(chunk)[:end]])
            held, line_size, word_size, chunk = [], 0, 0, chunk[end:]
            yield ready((data, line), len(data))
            line += kernels.count_lines(data)
        held.append(chunk)
        line_size += len(chunk)
        last_gap = max(chunk.rfind(b" "), chunk.rfind(b"\r"))
        word_size = word_size + len(chunk) if last_gap < 0 else len(chunk) - last_gap - 1
    if line_size:
        data, held = b"".join(held), []
        yield ready((data, line), len(data))


def _at_most(chunks: Iterable[bytes], size: int) -> Iterator[bytes]:
    return (chunk[at : at + size] for chunk in chunks for at in range(0, len(chunk), size))


def _undecodable(place: str, encoding: str, error: UnicodeError) -> _Undecodable:
    if isinstance(error, UnicodeDecodeError):
        return _Undecodable(
            f"{place}: byte {error.object[error.start]:#04x} is not {encoding} text"
        )
    return _Undecodable(f"{place}: not {encoding} text ({error})")
