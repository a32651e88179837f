"""The file driver: it runs a function over the text of a source, block by block.

It owns blocks, columns, threads and the output, so the function sees nothing but lines of text.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from subword_tools.errors import warn
from subword_tools.files.memory import reuse_freed_memory
from subword_tools.files.reading.blocks import Block, block_tasks
from subword_tools.files.reading.columns import Columns
from subword_tools.files.reading.inputs import Source, as_input, one_line_each
from subword_tools.files.reading.sources import ListedSource
from subword_tools.files.reading.word_regex import word_regex_of
from subword_tools.files.threads.calling_thread import on_calling_thread
from subword_tools.files.threads.workers import Result, Task, Value, process_in_order, ready
from subword_tools.files.writing.outputs import Destination, open_output
from subword_tools.files.writing.overwriting import Needed


class Rewritten(NamedTuple):
    """What became of one block."""

    text: bytes
    warning: str | None = None  # it is reported in the order of the blocks, whichever ends first


Rewrite = Callable[[Block], Rewritten]
# Work on a whole file, such as `Segmenter.segment_file`. It takes a source, perhaps a destination,
# and `workers=`.
Job = Callable[..., Any]


def read_cells(source: Source, *, scale: int = 1, live: bool = False) -> Iterator[Task[Block]]:
    """Return tasks for the blocks of a source, cut down to its columns if it names any.

    `scale` and `live` are as in `block_tasks`.
    """
    given = as_input(source)
    tasks = block_tasks(source, scale=scale, live=live)
    if given.columns is None:
        return tasks
    columns = Columns(given.columns)
    return (task.then(columns.take) for task in tasks)


def read_text(source: Source) -> Iterator[Task[Block]]:
    """Return tasks for the text that a source's columns and word regex select, as it arrives."""
    tasks = read_cells(one_line_each(source), live=True)
    word_regex = word_regex_of(source)
    if word_regex is None:
        return tasks
    select = word_regex.text_rewriter()

    def select_now(task: Task[Block]) -> Task[Block]:
        """Read the block and apply the word regex now, instead of leaving that to a worker.

        Ctrl-C could not stop a slow pattern on a worker's thread.
        """
        block = task.run()
        return ready(block._replace(data=select(block.data)), len(block.data))

    return map(select_now, tasks)


def rewrite_block(rewrite: Rewrite, block: Block) -> Rewritten:
    """Rewrite a block, and return its lines for the output, with any other columns put back."""
    text, warning = rewrite(block)
    return Rewritten(block.put_back(text), warning)


def rewrite_file(
    source: Source,
    destination: Destination,
    rewrite: Rewrite,
    workers: int | None,
    *,
    needed: Iterable[Needed] = (),
    runs_patterns: bool = False,
    report: Callable[[str], None] = warn,
) -> None:
    """Write the rewritten text of a source, in bounded memory.

    `needed` is whatever the job reads besides the source, such as the codes.
    """
    text = ListedSource(source)
    with open_output(destination, [*text.needed(replaceable=True), *needed]) as write:

        def deliver(result: Rewritten) -> None:
            write(result.text)
            if result.warning:
                report(result.warning)

        work = partial(rewrite_block, rewrite)
        for_each_block(read_text(text.input), work, deliver, workers, runs_patterns)


def for_each_block(
    blocks: Iterable[Task[Value]],
    work: Callable[[Value], Result],
    deliver: Callable[[Result], object],
    workers: int | None,
    runs_patterns: bool,
) -> None:
    """Run `deliver(work(block))` for each block, as `process_in_order` does.

    Work that `runs_patterns` of the user's is not spread over workers. It is done on the calling
    thread, even in a batch, so that Ctrl-C can stop a slow pattern.
    """
    reuse_freed_memory()
    if runs_patterns:
        for block in blocks:
            deliver(on_calling_thread(work, block.run()))
    else:
        process_in_order(blocks, work, deliver, workers)
