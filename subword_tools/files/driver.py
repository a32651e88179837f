"""Runs a function over a text of any size, about a megabyte of whole lines (a block) at a time.

Reading, columns, threads and writing are all done here, so the function sees only lines of text.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from subword_tools.files.memory import reuse_freed_memory
from subword_tools.files.reading.blocks import Block, block_tasks
from subword_tools.files.reading.columns import Columns
from subword_tools.files.reading.inputs import Source, as_input, listed_input, one_line_each
from subword_tools.files.reading.word_regex import word_selector
from subword_tools.files.threads.workers import Task, process_in_order, ready
from subword_tools.files.writing.outputs import Destination, open_output
from subword_tools.files.writing.overwriting import Needed, needed_inputs

Rewrite = Callable[[Block], bytes]  # gives a line of output for each line of the block
# Work on a whole file, such as `Segmenter.segment_file`. It takes a source, perhaps a destination,
# and `workers=`.
Job = Callable[..., Any]


def read_cells(source: Source, *, scale: int = 1, live: bool = False) -> Iterator[Task[Block]]:
    """Read a source in blocks of lines, keeping only its chosen `columns`, if it names any.

    Each block comes as a task, which any thread may run to get it. A block has about `scale`
    megabytes or, if `live`, whatever a pipe has ready.
    """
    given = as_input(source)
    tasks = block_tasks(source, scale=scale, live=live)
    if given.columns is None:
        return tasks
    columns = Columns(given.columns)
    return (task.then(columns.take) for task in tasks)


def read_text(source: Source) -> Iterator[Task[Block]]:
    """Read a source in blocks of lines, with its `columns` and its `word_regex` applied.

    Each block comes as a task, which any thread may run to get it. A pipe's lines come as soon as
    they arrive.
    """
    reuse_freed_memory()
    tasks = read_cells(one_line_each(source), live=True)
    select = word_selector(source)
    if select is None:
        return tasks

    def select_now(task: Task[Block]) -> Task[Block]:
        """Read the block and apply the word regex now, instead of leaving that to a worker.

        Ctrl-C could not stop a slow pattern on a worker's thread.
        """
        block = task.run()
        return ready(block._replace(data=select(block.data)), len(block.data))

    return map(select_now, tasks)


def rewrite_file(
    source: Source,
    destination: Destination,
    rewrite: Rewrite,
    workers: int | None,
    *,
    needed: Iterable[Needed] = (),
    runs_patterns: bool = False,
) -> None:
    """Pass a source through `rewrite`, many lines at a time, and write the results in order.

    `needed` lists the job's other files, such as the codes, which the output must not replace.
    `runs_patterns` says that `rewrite` runs a regular expression of the user's.
    """
    text = listed_input(source)

    def work(block: Block) -> bytes:
        return block.put_back(rewrite(block))

    with open_output(destination, [*needed_inputs([text], replaceable=True), *needed]) as write:
        process_in_order(read_text(text), work, write, workers, runs_patterns)
