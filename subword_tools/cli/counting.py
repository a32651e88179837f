"""Counts the words of the files that a command names."""

import os
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from subword_tools import Vocabulary, count_words
from subword_tools.cli.batch import outcomes
from subword_tools.cli.command import option
from subword_tools.cli.options import combine, gathered
from subword_tools.cli.reading import Reading
from subword_tools.counting import add_up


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


def count_each(
    paths: Sequence[str], reading: Reading, tables: Tables = TEXT
) -> Iterator[Vocabulary]:
    """The first file that fails ends the run: codes from part of a corpus would pass for right."""
    count = partial(count_words, table=tables.dict_input, counts_first=tables.counts_first)
    if len(paths) == 1 and reading.scheduler is None:
        with reading.inputs(paths, "reading") as (text,):
            words = count(text, workers=reading.num_workers)
        yield words
        return
    for path in paths:
        if path != "-":
            os.stat(path)  # a missing one fails now, before the long work
    with closing(outcomes(count, [(path,) for path in paths], reading, "reading")) as counted:
        for outcome in counted:
            if outcome.error:
                raise outcome.error
            yield outcome.value


def count_all(paths: Sequence[str], reading: Reading, tables: Tables = TEXT) -> Vocabulary:
    return add_up(count_each(paths, reading, tables))
