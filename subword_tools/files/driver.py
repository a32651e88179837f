"""The file driver: it runs a function over the text of a source, block by block.

It owns blocks, columns, threads and the output, so the function sees nothing but lines of text.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from subword_tools.errors import warn
from subword_tools.files.blocks import Block, block_tasks
from subword_tools.files.columns import Columns
from subword_tools.files.inputs import Source, as_input
from subword_tools.files.outputs import Destination, open_output
from subword_tools.files.overwriting import Needed
from subword_tools.files.sources import ListedSource
from subword_tools.files.threads import Result, Task, Value, process_in_order, ready
from subword_tools.files.word_regex import word_regex_of


class Rewritten(NamedTuple):
    text: bytes
    warning: str | None = None  # it is reported in the order of the blocks, whichever ends first


Rewrite = Callable[[Block], Rewritten]


def read_cells(source: Source, *, scale: int = 1, live: bool = False) -> Iterator[Task[Block]]:
    """As `block_tasks`, but with only the source's columns, if it names any."""
    if isinstance(as_input(source).source, Mapping):
        warn("a mapping is read as text, with a line for each key, so its values are ignored")
    blocks = block_tasks(source, scale=scale, live=live)
    if (numbers := as_input(source).columns) is None:
        return blocks
    take = Columns(numbers).take
    return (block.then(take) for block in blocks)


def read_text(source: Source) -> Iterator[Task[Block]]:
    """Blocks of the text that the source's columns and word regex select, as they arrive."""
    blocks = read_cells(source, live=True)
    if not (pattern := word_regex_of(source)):
        return blocks
    select = pattern.text_rewriter()
    # The pattern is the user's, so it runs in the reading thread; see `for_each_block`.
    read = (block.run() for block in blocks)
    return (ready(block._replace(data=select(block.data)), len(block.data)) for block in read)


def rewrite_block(rewrite: Rewrite, block: Block) -> Rewritten:
    """The block's lines as the output has them, with any other columns back in place."""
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
    """As `process_in_order`, but work that `runs_patterns` of the user's stays in this thread.

    A slow pattern holds the GIL, and only in the main thread can Ctrl-C stop it.
    """
    if runs_patterns:
        for block in blocks:
            deliver(work(block.run()))
    else:
        process_in_order(blocks, work, deliver, workers)
