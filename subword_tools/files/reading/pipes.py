"""Reads several pipes that one program may be feeding.

Such a program stops whenever one pipe is full, or has no reader yet. To wait for another pipe at
that moment would be to wait for ever. So all the pipes are opened at once, and while we wait for
one, we store whatever the others bring.
"""

from __future__ import annotations

import io
import os
import selectors
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import Any

from subword_tools.files import system
from subword_tools.files.compression import compression_of, decompressed
from subword_tools.files.reading.inputs import Input, Source, as_input, name_of, path_of

# The most bytes that are stored for one pipe. A program may keep thousands of one side's short
# lines in its own buffer, while it sends the other side's long ones.
MAX_AHEAD = 128 << 20
_CHUNK = 1 << 20
_DECOMPRESSED_CHUNK = 1 << 14  # small, because a decompressor waits until it has so much


@contextmanager
def sharing_waits(sources: Sequence[Source]) -> Iterator[dict[int, Input]]:
    """Open the sources that are pipes, so that waiting for one never blocks another's writer.

    Yield a dictionary from the index of each such source to the input to read in its place.
    It is empty if only one source is a pipe, or on Windows, which cannot wait for several.
    """
    indices = [index for index, source in enumerate(sources) if _is_pipe(source)]
    if len(indices) < 2 or os.name == "nt":
        yield {}
        return
    pipes: list[_Pipe] = []
    inputs = {}
    with ExitStack() as stack:
        for index in indices:
            given = as_input(sources[index])
            path = path_of(given)
            file: Any = given.source
            if path:
                file = stack.enter_context(open(path, "rb", opener=_open_without_waiting))
            pipe = _Pipe(file, name_of(given), group=pipes)
            pipes.append(pipe)
            reader: Any = io.BufferedReader(pipe)
            if path and compression_of(path):
                reader = _Decompressed(reader, path)
            inputs[index] = replace(given, source=reader)
        yield inputs


def _is_pipe(source: Source) -> bool:
    """Return True for the path of a pipe, or for a pipe that is open in binary mode."""
    if path := path_of(source):
        return stat.S_ISFIFO(os.stat(path).st_mode)
    file = as_input(source).source
    raw = file.raw if isinstance(file, io.BufferedReader) else file
    return isinstance(raw, io.FileIO) and stat.S_ISFIFO(os.fstat(raw.fileno()).st_mode)


def _open_without_waiting(path: str, flags: int) -> int:
    """Open a named pipe, even if no program has opened it for writing yet."""
    if sys.platform == "win32":
        return os.open(path, flags)
    descriptor = os.open(path, flags | os.O_NONBLOCK)
    os.set_blocking(descriptor, True)
    return descriptor


class _Pipe(io.RawIOBase):
    """A pipe that, while it waits for data, lets the others of its `group` store theirs."""

    def __init__(self, file: Any, name: str, group: list[_Pipe]) -> None:
        system.widen_pipe(file)
        self.file = file
        self.name = name
        self.group = group
        self.stored = bytearray()  # what has arrived and is not yet read
        self.has_ended = False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        """Wait for some data, and fill the buffer with as much as is at hand."""
        while not self.stored and not self.has_ended:
            for pipe in _wait_for_any(self.group):
                pipe.receive()
        size = min(len(buffer), len(self.stored))
        buffer[:size] = self.stored[:size]
        del self.stored[:size]
        return size

    def receive(self) -> None:
        """Store what the pipe has ready."""
        read_once = getattr(self.file, "read1", self.file.read)
        chunk = read_once(_CHUNK)
        self.stored += chunk
        self.has_ended = not chunk


def _wait_for_any(pipes: list[_Pipe]) -> list[_Pipe]:
    """Wait until some pipes have data or have ended, and return those. Full ones are left out."""
    # Every system can `select` on a named pipe, but only with a descriptor below 1024.
    selector: selectors.BaseSelector = selectors.SelectSelector()
    if sys.platform == "linux":
        selector = selectors.PollSelector()
    with selector:
        for pipe in pipes:
            if not pipe.has_ended and len(pipe.stored) < MAX_AHEAD:
                selector.register(pipe.file, selectors.EVENT_READ, data=pipe)
        return [key.data for key, _ in selector.select()]


class _Decompressed:
    """The content of a compressed pipe, as an open file."""

    def __init__(self, file: io.BufferedReader, name: str) -> None:
        self.name = name
        self.chunks = filter(None, decompressed(file, name, _DECOMPRESSED_CHUNK))

    def read(self, size: int) -> bytes:
        """Return the next chunk, whatever the size that is asked for."""
        return next(self.chunks, b"")
