"""The files and standard streams that a command line names. `-` is a standard stream."""

import errno
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO

import click

from subword_tools.cli.messages import say
from subword_tools.files import system
from subword_tools.files.outputs import Write, open_outputs
from subword_tools.files.overwriting import Needed


def source(path: str) -> str | BinaryIO:
    """Return what to read for a path. Only one of a command's inputs may be standard input."""
    if path != "-":
        return path
    shared = click.get_current_context().meta
    if shared.get("stdin taken"):
        raise click.UsageError("standard input can serve only one input; name a file for the other")
    shared["stdin taken"] = True
    stream = _standard_stream(sys.stdin, "<stdin>")
    if system.is_terminal(stream):
        say(f"reading standard input: type text and end it with {system.END_OF_INPUT}, or use -i")
    return stream


def destination(path: str) -> str | BinaryIO:
    """Return what to write to for a path."""
    return _standard_stream(sys.stdout, "<stdout>") if path == "-" else path


def _standard_stream(stream: Any, name: str) -> BinaryIO:
    """Return the binary layer of a standard stream, or raise OSError if it is closed."""
    if stream is None:
        raise OSError(errno.EBADF, "the stream is closed", name)
    system.set_blocking(stream.fileno(), True)  # else a pause in the input would look like its end
    buffer: BinaryIO = stream.buffer
    return buffer


@contextmanager
def write_together(*paths: str | None, needed: Iterable[Needed] = ()) -> Iterator[list[Write]]:
    """Open an output for each path, and yield their writers. All the files appear, or none.

    The writer for a path that is None does nothing. `needed` is as in `open_outputs`.
    """
    destinations = [destination(path) for path in paths if path is not None]
    with open_outputs(destinations, needed) as opened:
        writers = iter(opened)
        yield [_discard if path is None else next(writers) for path in paths]


def _discard(data: bytes) -> None:
    """Stand in for the writer of an output that was not asked for."""
