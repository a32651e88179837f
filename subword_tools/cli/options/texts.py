"""The options that name a command's input and output, and say how to read the input."""

import io
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import BinaryIO

import click

from subword_tools import Input
from subword_tools.cli.parser import combine, gathered, option, text
from subword_tools.cli.progress import Advance, bar, total_size


@dataclass
class Reading:
    """How a command reads its inputs. Each field holds the value of the option of that name."""

    columns: tuple[int, ...] | None
    word_regex: str | None
    encoding: str
    errors: str
    num_workers: int
    scheduler: str | None = None
    dict_input: bool = False
    counts_first: bool = False

    def input(self, source: str | BinaryIO, progress: Advance | None = None) -> Input:
        """Wrap a path or a stream in an `Input` that reads it as the options say."""
        return Input(
            source,
            encoding=self.encoding,
            errors=self.errors,
            word_regex=self.word_regex,
            columns=self.columns,
            progress=progress,
        )

    @contextmanager
    def inputs(
        self, sources: Sequence[str | BinaryIO], doing: str, output: str = ""
    ) -> Iterator[list[Input]]:
        """Yield an `Input` for each path or stream, under one progress bar whose label is `doing`.

        There is no bar while someone types the input, or if the `output` goes to the terminal.
        """
        is_typed = any(not isinstance(each, str) and each.isatty() for each in sources)
        writes_to_terminal = output == "-" and os.isatty(1)
        wanted = not (is_typed or writes_to_terminal)
        with bar(doing, total_size(sources), "B", wanted) as progress:
            yield [self.input(each, progress) for each in sources]

    @contextmanager
    def batch(
        self, sources: Sequence[str | BinaryIO], doing: str
    ) -> Iterator[tuple[list[Input], Callable[[], object]]]:
        """Yield an `Input` for each file, with a function to call whenever a file is done.

        The progress bar counts bytes. On a cluster, which reads them elsewhere, it counts files.
        """
        if self.scheduler is None:
            with self.inputs(sources, doing) as inputs:
                yield inputs, lambda: None
            return
        import logging  # slow to import

        # Silence Dask's tracebacks, as the command reports each failure in one line.
        logging.disable()
        with bar(doing, len(sources), " files") as advance:
            file_done = partial(advance, 1) if advance else lambda: None
            yield [self.input(each) for each in sources], file_done


def _encoding(name: str) -> str:
    """Return the value of --encoding, once Python has shown that it can read text in it."""
    try:
        io.TextIOWrapper(io.BytesIO(), name)
    except LookupError:
        raise click.BadParameter(f"Python knows no text encoding named {name!r}") from None
    return name


def _columns(numbers: str) -> tuple[int, ...]:
    """Parse the value of --columns: "2,3" becomes (2, 3)."""
    columns = []
    for number in numbers.split(","):
        if not number.strip().isdecimal() or int(number) == 0:
            raise click.BadParameter("write numbers from 1 with commas between them, such as 2,3")
        columns.append(int(number))
    return tuple(columns)


def _address(address: str) -> str:
    if not address:
        raise click.BadParameter("the address is empty")
    return address


input_option = option(
    "-i",
    "--input",
    multiple=True,
    default=("-",),
    metavar="FILE...",
    inherited=True,
    help="Read these files, not standard input.",
)
output_option = option(
    "-o",
    "--output",
    default="-",
    metavar="FILE",
    inherited=True,
    help="Write this file, not standard output. It appears whole or not at all.",
)

reading_options = combine(
    option(
        "--columns",
        type=_columns,
        metavar="N,N",
        rare=True,
        help="Only these tab-separated columns, counted from 1, are text.",
    ),
    option(
        "--word-regex",
        type=text,
        metavar="RE",
        rare=True,
        help=r"Replace each word by this pattern's matches in it, such as '[\p{L}\p{M}]+'.",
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

scheduler_option = option(
    "--scheduler",
    type=_address,
    metavar="ADDRESS",
    rare=True,
    help="Work on the files in this Dask cluster, which must see the same paths.",
)
