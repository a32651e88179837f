"""Turns the paths on a command line into things to read and write. `-` is a standard stream."""

import errno
import os
import stat
import sys
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, BinaryIO, TextIO

import click

from subword_tools.cli.messages import say
from subword_tools.files import system
from subword_tools.files.writing.outputs import Write, open_outputs
from subword_tools.files.writing.overwriting import Needed

_NAMES_OF_STANDARD_INPUT = ("-", "/dev/stdin", "/dev/fd/0", "/proc/self/fd/0")
# The options that name files to read. A test checks that none is missing.
READ = {
    "input": "an input",
    "codes": "the codes",
    "continue_from": "the codes",
    "vocabulary": "the vocabulary",
    "ids": "the table of ids",
    "protect": "the list of protected strings",
    "test": "a test set",
    "exclude": "a test set",
    "parity": "a translation for parity",
    "along": "an input",
    "pieces": "an input",
    "tags": "an input",
    "alignments": "an input",
}


def files_read(values: dict[str, Any]) -> list[Needed]:
    """Return every file that a command reads, so that none of its outputs destroys one.

    `values` holds the value of each option. An output may replace the codes that it extends, or the
    only input of a command that rewrites text line by line. Those commands have --output-dir.
    """
    replaceable = ["continue_from"]
    if "output_dir" in values and not values["output_dir"] and len(values["input"]) == 1:
        replaceable.append("input")
    needed = []
    for name, role in reversed(READ.items()):  # so a file with two roles is called an input
        value = values.get(name) or ()
        for path in [value] if isinstance(value, str) else value:
            needed.append(Needed(sys.stdin if path == "-" else path, role, name in replaceable))
    return needed


def source(path: str) -> str | BinaryIO:
    """Return standard input for `-`, and any other path as it is.

    Standard input, or a pipe, can be read only once, so a command may not name it twice.
    """
    _take(path)
    if path != "-":
        return path
    stream = _standard_stream(sys.stdin, "<stdin>")
    if system.is_terminal(stream):
        say(f"reading standard input: type text and end it with {system.END_OF_INPUT}, or use -i")
    return stream


def optional_source(path: str | None) -> str | BinaryIO | None:
    """Return the path that an option names, standard input for `-`, or None if it was not given."""
    return None if path is None else source(path)


def _take(path: str) -> None:
    """Note that the command reads this path. Refuse it if another input would use up its text."""
    is_standard_input = path in _NAMES_OF_STANDARD_INPUT
    identity: Hashable = "standard input" if is_standard_input else None
    with suppress(OSError):  # opening it will report this
        status = os.fstat(0) if is_standard_input else os.stat(path)
        if stat.S_ISFIFO(status.st_mode) and status.st_ino:  # Windows does not number its pipes
            identity = (status.st_dev, status.st_ino)
    if identity is None:
        return
    taken = click.get_current_context().meta.setdefault("streams taken", set())
    if identity in taken:
        name = "standard input" if is_standard_input else f"the pipe {path}"
        raise click.UsageError(f"{name} can serve only one input; name a file for the other")
    taken.add(identity)


def destination(path: str) -> str | BinaryIO:
    """Return standard output for `-`, and any other path as it is."""
    return _standard_stream(sys.stdout, "<stdout>") if path == "-" else path


def _standard_stream(stream: TextIO | None, name: str) -> BinaryIO:
    """Return the binary layer of a standard stream, or raise OSError if it is closed."""
    if stream is None:
        raise OSError(errno.EBADF, "the stream is closed", name)
    system.set_blocking(stream.fileno(), True)  # else a pause in the input would look like its end
    return stream.buffer


@contextmanager
def write_together(*paths: str | None, inputs: Iterable[object] = ()) -> Iterator[list[Write]]:
    """Open an output for each path, and yield their writers. All the files appear, or none.

    The writer for a path that is None does nothing. No output may destroy one of the `inputs`.
    """
    destinations = [destination(path) for path in paths if path is not None]
    with open_outputs(destinations, [Needed(file, "an input") for file in inputs]) as opened:
        writers = iter(opened)
        yield [_discard if path is None else next(writers) for path in paths]


def _discard(data: bytes) -> None:
    """Stand in for the writer of an output that was not asked for."""
