"""The options for tables of counts, and counting the files that a command names."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from subword_tools import Vocabulary
from subword_tools.cli.options.groups import combine, gathered
from subword_tools.cli.options.reading import Reading
from subword_tools.cli.parser import option
from subword_tools.corpus.batches import run_counter
from subword_tools.model.vocabulary import add_up
from subword_tools.train.counting import count_source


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


def count_files(
    paths: Sequence[str], reading: Reading, tables: Tables = TEXT, with_gaps: bool = False
) -> Iterator[Vocabulary]:
    count = partial(
        count_source, table=tables.dict_input, counts_first=tables.counts_first, with_gaps=with_gaps
    )
    with reading.batch(paths, "reading") as (inputs, file_done):
        for words in run_counter(count, inputs, reading.num_workers, reading.scheduler):
            file_done()
            yield words


def count_together(
    paths: Sequence[str], reading: Reading, tables: Tables = TEXT, with_gaps: bool = False
) -> Vocabulary:
    return add_up(count_files(paths, reading, tables, with_gaps))
