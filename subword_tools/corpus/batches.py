"""Counts or rewrites each of many files."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path as FilePath
from typing import Literal, TypedDict

from subword_tools.corpus.pools import Job, Outcome, Task, run_each, run_here
from subword_tools.errors import ArgumentError
from subword_tools.files.drafts import remove_abandoned_drafts
from subword_tools.files.inputs import (
    Path,
    Source,
    as_input,
    is_descriptor,
    listed,
    name_of,
    path_of,
)
from subword_tools.files.overwriting import Needed, refuse_overwriting
from subword_tools.model.vocabulary import Vocabulary
from subword_tools.segment.segmenter import runs_patterns
from subword_tools.train.counting import count_words


class FileResult(TypedDict):
    input: str
    output: str
    status: Literal["written", "skipped", "failed"]
    error: Exception | None


def count_each(
    sources: Iterable[Source],
    *,
    table: bool = False,
    counts_first: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Iterator[Vocabulary]:
    """Yield what `count_words` gives for each source, working on several at once.

    The first source that fails ends the run, since codes from part of a corpus would look right.
    """
    count = partial(count_words, table=table, counts_first=counts_first)
    return run_counter(count, sources, workers, scheduler)


def run_counter(
    count: Job, sources: Iterable[Source], workers: int | None, scheduler: str | None
) -> Iterator[Vocabulary]:
    sources = listed(sources, "sources")
    if len(sources) == 1 and scheduler is None:
        yield count(sources[0], workers=workers)
        return
    for path in filter(None, map(path_of, sources)):
        os.stat(path)  # a missing file fails now, before the long work
    tasks = [(source,) for source in sources]
    with closing(_outcomes(count, tasks, workers, scheduler, bounded=True)) as outcomes:
        for outcome in outcomes:
            if outcome.error:
                raise outcome.error
            yield outcome.value


def run_batch(
    job: Callable[..., object],
    sources: Iterable[Source],
    output_dir: Path,
    *,
    skip_existing: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    on_result: Callable[[FileResult], object] | None = None,
    endings: Sequence[str] = ("",),
) -> list[FileResult]:
    """Call `job(source, output, workers=...)` for each file, with an output of the same name.

    A job is `segmenter.segment_file`, for example. A file that fails does not stop the others.
    `on_result` gets each file's result as soon as those before it have theirs. A job that adds
    `endings` to its output's name is done when all those files exist.
    """
    tasks = with_outputs(listed(sources, "sources"), os.fspath(output_dir), endings)
    make_folder(output_dir)
    done = {
        output
        for _, output in tasks
        if skip_existing and all(os.path.isfile(output + ending) for ending in endings)
    }
    results = []
    waiting = [task for task in tasks if task[1] not in done]
    if runs_patterns(job):  # which hold the GIL, and only the calling thread can be interrupted
        workers = 1
    with closing(_outcomes(job, waiting, workers, scheduler, bounded=False)) as outcomes:
        for source, output in tasks:
            result = FileResult(input=name_of(source), output=output, status="skipped", error=None)
            if output not in done:
                result["error"] = next(outcomes).error
                result["status"] = "failed" if result["error"] else "written"
            results.append(result)
            if on_result:
                on_result(result)
    # A cluster's dead workers may have left some.
    remove_abandoned_drafts(output + ending for _, output in waiting for ending in endings)
    return results


def with_outputs(
    sources: Sequence[Source], folder: str, endings: Sequence[str] = ("",)
) -> list[tuple[Source, str]]:
    """Each source with its path in the folder. No two may share one, and none may be an input."""
    taken: dict[str, Source] = {}
    for source in sources:
        path = path_of(source)
        if path is None or is_descriptor(path):
            raise ArgumentError(f"`output_dir` needs inputs that have names, not {name_of(source)}")
        output = os.path.join(folder, os.path.basename(os.path.normpath(path)))
        if output in taken:
            raise ArgumentError(
                f"{name_of(taken[output])} and {path} would both be written to {output}"
            )
        taken[output] = source
    # Not even a file's own result may replace it: a resumed batch could not tell if it was done.
    written = [output + ending for output in taken for ending in endings]
    refuse_overwriting(written, [Needed(source, "an input") for source in sources])
    return [(source, output) for output, source in taken.items()]


def make_folder(folder: Path) -> None:
    if os.path.exists(folder) and not os.path.isdir(folder):
        raise ArgumentError(f"`output_dir` needs a folder, and {folder} is a file")
    os.makedirs(folder, exist_ok=True)


def _outcomes(
    job: Job, tasks: Sequence[Task], workers: int | None, scheduler: str | None, bounded: bool
) -> Generator[Outcome, None, None]:
    if scheduler is None:
        yield from run_here(job, tasks, workers, bounded)
        return

    for source, *_ in tasks:
        path = path_of(source)
        if path is None or is_descriptor(path) or FilePath(path).is_fifo():
            raise ArgumentError(
                f"`scheduler` needs files that workers can open, not {name_of(source)}"
            )
    from subword_tools.corpus.cluster import cluster_pool, stop_if_cancelled  # slow to import

    def for_cluster(source: Source, *outputs: str) -> Task:
        path, *outputs_there = (os.path.join(os.getcwd(), p) for p in (name_of(source), *outputs))
        return replace(as_input(source), source=path, progress=stop_if_cancelled), *outputs_there

    with cluster_pool(scheduler, workers) as pool:
        yield from run_each(pool, job, [for_cluster(*task) for task in tasks], bounded)
