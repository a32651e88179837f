"""The options that several commands share, and the streams that they name."""

import errno
import io
import os
import stat
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields
from functools import wraps
from typing import Any, BinaryIO

import click

from subword_tools import Input
from subword_tools.cli.command import Decorator, option
from subword_tools.cli.progress import reading_bar


def text(value: str) -> str:
    """The type of an argument that is text: UTF-8, whatever the locale."""
    return os.fsencode(value).decode()


def _encoding(name: str) -> str:
    try:
        io.TextIOWrapper(io.BytesIO(), name)
    except LookupError:
        raise ValueError(f"Python knows no text encoding named {name!r}") from None
    return name


def combine(*decorators: Decorator) -> Decorator:
    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


@contextmanager
def checking_usage() -> Iterator[None]:
    """Report the library's refusal of an argument, as opposed to data, as wrong usage."""
    try:
        yield
    except ValueError as error:
        if type(error) is not ValueError:
            raise
        raise click.UsageError(str(error)) from None


def source(path: str) -> str | BinaryIO:
    if path != "-":
        return path
    shared = click.get_current_context().meta
    if shared.get("stdin taken"):
        raise click.UsageError("standard input can serve only one input; name a file for the other")
    shared["stdin taken"] = True
    return _standard_stream(sys.stdin, "<stdin>")


def destination(path: str) -> str | BinaryIO:
    return _standard_stream(sys.stdout, "<stdout>") if path == "-" else path


def _standard_stream(stream: Any, name: str) -> BinaryIO:
    if stream is None:
        raise OSError(errno.EBADF, "the stream is closed", name)
    os.set_blocking(stream.fileno(), True)  # else a pause in the input would look like its end
    buffer: BinaryIO = stream.buffer
    return buffer


def _is_standard_output(source: str | BinaryIO) -> bool:
    """As in `apply-bpe < f >> f`, which would read its own output for ever."""
    read = os.stat(source if isinstance(source, str) else source.fileno())
    return stat.S_ISREG(read.st_mode) and os.path.samestat(read, os.fstat(1))


@dataclass
class Reading:
    """The values of `reading_options`."""

    word_regex: str | None
    encoding: str
    errors: str
    num_workers: int

    @contextmanager
    def inputs(self, paths: Sequence[str], doing: str, output: str = "") -> Iterator[list[Input]]:
        """The paths as inputs, under one progress bar unless the output would run over it."""
        sources = [source(path) for path in paths]
        if output == "-" and any(map(_is_standard_output, sources)):
            raise click.UsageError("standard output is the input file; use -o to replace it")
        with reading_bar(doing, sources, wanted=not (output == "-" and os.isatty(1))) as progress:
            yield [
                Input(
                    each,
                    encoding=self.encoding,
                    errors=self.errors,
                    word_regex=self.word_regex,
                    progress=progress,
                )
                for each in sources
            ]


def gathered(name: str, group: type) -> Decorator:
    """Hand the options that are fields of `group` to the command as one argument."""

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def gather(**values: Any) -> Any:
            taken = {field.name: values.pop(field.name) for field in fields(group)}
            with checking_usage():
                return function(**values, **{name: group(**taken)})

        return gather

    return decorate


reading_options = combine(
    option(
        "--word-regex",
        type=text,
        metavar="RE",
        rare=True,
        help=r"Replace each word by this pattern's matches in it, such as '\p{L}+'.",
    ),
    option(
        "--num-workers",
        type=int,
        default=-1,
        show_default="all cores",
        metavar="N",
        inherited=True,
        rare=True,
        help="Threads to use. The output never depends on it.",
    ),
    option(
        "--encoding",
        type=_encoding,
        default="utf-8",
        metavar="NAME",
        rare=True,
        help="The input's encoding. Everything else is UTF-8.",
    ),
    option(
        "--errors",
        type=click.Choice(["strict", "replace", "ignore"]),
        default="strict",
        rare=True,
        help="What to do with bytes that the encoding does not allow.",
    ),
    gathered("reading", Reading),
)

input_option = option(
    "-i",
    "--input",
    default="-",
    metavar="FILE",
    inherited=True,
    help="Read this file, not standard input.",
)
output_option = option(
    "-o",
    "--output",
    default="-",
    metavar="FILE",
    inherited=True,
    help="Write this file, not standard output. It appears whole or not at all.",
)


def separator_option(*names: str) -> Decorator:
    return option(
        *names,
        "--separator",
        type=text,
        default="@@",
        metavar="TEXT",
        inherited=True,
        help="What ends each piece of a word but the last.",
    )
