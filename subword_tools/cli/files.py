"""What commands do with the files that they name: count their words, or write several at once."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import click

from subword_tools import Vocabulary, count_words
from subword_tools.cli.command import option
from subword_tools.cli.options import Reading, combine, destination, gathered
from subword_tools.counting import add_up
from subword_tools.outputs import Write, open_outputs


@dataclass(frozen=True)
class Tables:
    """The values of `table_options`."""

    dict_input: bool = False
    counts_first: bool = False


TEXT = Tables()

table_options = combine(
    option(
        "--dict-input",
        is_flag=True,
        inherited=True,
        help="The input is a table of `word count` lines, as get-vocab writes.",
    ),
    option(
        "--counts-first",
        is_flag=True,
        rare=True,
        help="The input is a table of `count word` lines, as `uniq -c` writes.",
    ),
    gathered("tables", Tables),
)


def count_each(paths: Sequence[str], reading: Reading, tables: Tables = TEXT) -> list[Vocabulary]:
    how = {"table": tables.dict_input, "counts_first": tables.counts_first}
    with reading.inputs(paths, "reading") as inputs:
        return [count_words(each, **how, workers=reading.num_workers) for each in inputs]


def count_all(paths: Sequence[str], reading: Reading, tables: Tables = TEXT) -> Vocabulary:
    return add_up(count_each(paths, reading, tables))


@contextmanager
def write_together(*paths: str | None) -> Iterator[list[Write]]:
    """A writer for each path. All the files appear, or none. The writer for None does nothing."""
    named = [path for path in paths if path is not None]
    files = [
        os.path.realpath(path)
        for path in named
        if path != "-" and (os.path.isfile(path) or not os.path.exists(path))
    ]
    if len(set(files)) < len(files):
        raise click.UsageError("two outputs name the same file")
    with open_outputs([destination(path) for path in named]) as opened:
        writers = iter(opened)
        yield [(lambda _: None) if path is None else next(writers) for path in paths]
