"""Counts the words of a command's inputs, which are texts or lists of words with counts."""

from collections.abc import Iterator, Sequence
from functools import partial

from subword_tools.cli.options.texts import Reading
from subword_tools.cli.parser import combine, option
from subword_tools.cli.streams import source
from subword_tools.corpus.batches import run_counter
from subword_tools.files.reading.inputs import name_of
from subword_tools.learning.counting import count_source
from subword_tools.model.counts import Counts, add_up
from subword_tools.spelling import Spelling

dict_input_option = option(
    "--dict-input",
    is_flag=True,
    inherited=True,
    help="The input is a count list of `word count` lines, as get-vocab writes.",
)
count_list_options = combine(
    dict_input_option,
    option(
        "--counts-first",
        is_flag=True,
        rare=True,
        help="The input is a count list of `count word` lines, as `uniq -c` writes.",
    ),
)


def count_files(paths: Sequence[str], reading: Reading, spelling: Spelling) -> Iterator[Counts]:
    """Yield the word counts of each file in turn, under one progress bar."""
    count = partial(
        count_source,
        table=reading.dict_input,
        counts_first=reading.counts_first,
        spelling=spelling,
    )
    with reading.batch([source(path) for path in paths], "reading") as (inputs, file_done):
        results = run_counter(count, inputs, reading.num_workers, reading.scheduler)
        for given, words in zip(inputs, results, strict=True):
            words.name = name_of(given)  # a cluster's worker knows only the absolute path
            words.workers = reading.num_workers  # counting had only this file's share of them
            file_done()
            yield words


def count_together(paths: Sequence[str], reading: Reading, spelling: Spelling) -> Counts:
    """Return the word counts of all the files, added up."""
    return add_up(count_files(paths, reading, spelling))
