"""Divides a file on disk into ranges of whole lines, so that each thread can read its own."""

import io
import os
import stat
from collections.abc import Callable, Generator
from functools import partial
from queue import SimpleQueue

from subword_tools.engine import kernels
from subword_tools.errors import BpeError
from subword_tools.files import system
from subword_tools.files.threads.workers import Task

Lines = tuple[bytes, int]  # whole lines that are not checked yet, and the number of the first

# The search for a line's end gives up after this many bytes. The caller then reads the rest of the
# file in order.
_LONGEST_LINE = 1 << 20


def can_read_ranges(file: object) -> bool:
    """Return True for a plain open file that several threads can read at once.

    The type must be exact: an object such as gzip's has a descriptor too, but other content.
    """
    if not (type(file) is io.BufferedReader and type(file.raw) is io.FileIO):
        return False
    status = os.fstat(file.fileno())
    # A file in /proc has a size of 0. Its text is made as it is read, so it is read in order.
    return system.read_at is not None and stat.S_ISREG(status.st_mode) and status.st_size > 0


def read_ranges(
    file: io.BufferedReader, name: str, size: int, progress: Callable[[int], object] | None
) -> Generator[Task[Lines], None, int]:
    """Yield tasks that each read `size` bytes, and then the rest of their last line.

    Stop near the end of the file, or at a very long line. Then seek to the first byte that no task
    covers, and return the number of the line that starts there.
    """
    start = file.tell()
    # Each range gets the number of its first line from the range before it, through a queue.
    first_line: SimpleQueue[int] = SimpleQueue()
    first_line.put(1)
    while rest_of_line := _rest_of_line(file, start + size):
        length = size + rest_of_line
        if progress:
            progress(length)
        next_line: SimpleQueue[int] = SimpleQueue()
        yield Task(length, partial(_read, file, name, start, length, first_line, next_line))
        start += length
        first_line = next_line
    file.seek(start)
    return first_line.get()


def _rest_of_line(file: io.BufferedReader, start: int) -> int:
    """Return the number of bytes from `start` to just after the next LF.

    It is 0 if the file ends first, or if the line is very long.
    """
    file.seek(start)
    rest = file.readline(_LONGEST_LINE)
    return len(rest) if rest.endswith(b"\n") else 0


def _read_fully(file: io.BufferedReader, size: int, start: int) -> bytes:
    """Return `size` bytes from `start`, or fewer only if the file ends first.

    One read may give less than was asked for, as on some network file systems.
    """
    parts = []
    end = start + size
    while start < end and (part := system.read_at(file.fileno(), end - start, start)):
        parts.append(part)
        start += len(part)
    return b"".join(parts)


def _read(
    file: io.BufferedReader,
    name: str,
    start: int,
    size: int,
    first_line: SimpleQueue[int],
    next_line: SimpleQueue[int],
) -> Lines:
    """Read one range, and tell the next range the number of its first line."""
    lines = 0
    try:
        data = _read_fully(file, size, start)
        lines = kernels.count_lines(data)
    except OSError as error:
        error.filename = name
        raise
    finally:  # even after a fault, or the later ranges would wait for ever
        line = first_line.get()
        next_line.put(line + lines)
    if len(data) < size or not data.endswith(b"\n"):
        raise BpeError(f"{name}: the file changed while it was read; run again when it is finished")
    return data, line
