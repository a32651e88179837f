"""Counts the words of many files, or runs one job on each of them, several at a time."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path as FilePath
from typing import Literal, TypedDict

from subword_tools.corpus.pools import Arguments, Outcome, run_here
from subword_tools.errors import ArgumentError, warn
from subword_tools.files.driver import Job
from subword_tools.files.reading.inputs import (
    Path,
    Source,
    Value,
    as_input,
    is_descriptor,
    listed,
    name_of,
    path_of,
)
from subword_tools.files.writing.drafts import remove_abandoned_drafts
from subword_tools.files.writing.overwriting import Needed, also_needing, refuse_overwriting
from subword_tools.forks import importing
from subword_tools.learning.counting import count_words
from subword_tools.model.vocabulary import Vocabulary


class FileResult(TypedDict):
    """What happened to one file of a batch."""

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
    """Count the words of each file separately, several at once. Yield the counts in order.

    The first source that fails ends the run, since codes from part of a corpus would look right.
    """
    count = partial(count_words, table=table, counts_first=counts_first)
    return run_counter(count, sources, workers, scheduler)


def run_counter(
    count: Callable[..., Value],
    sources: Iterable[Source],
    workers: int | None,
    scheduler: str | None,
) -> Iterator[Value]:
    """Yield what `count` gives for each source, in order. The first error ends the run."""
    sources = listed(sources, "sources")
    for source in sources:
        if path := path_of(source):
            os.stat(path)  # a missing file fails now, before the long work
    has_word_regex = any(as_input(source).word_regex for source in sources)
    if scheduler is None and (len(sources) == 1 or has_word_regex):
        # Count the files one at a time. A word regex runs only on the user's thread, so a file
        # that was started ahead would wait for ever if the caller stopped asking for results.
        for source in sources:
            yield count(source, workers=workers)
        return
    calls = [(source,) for source in sources]
    with closing(_outcomes(count, calls, workers, scheduler, bounded=True)) as outcomes:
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
    `on_result` is called with each file's result, in the order of the sources. `endings` are what
    the job adds to its output's name, such as `.bin` and `.idx`. `skip_existing` leaves out a
    source if the same job made its result, and neither file has changed since.
    """
    with importing():  # slow to import
        from subword_tools.corpus.receipts import ENDINGS_OF_DATA_SETS, RecordedJob, checksum_of

    sources = listed(sources, "sources")
    outputs = outputs_in(os.fspath(output_dir), sources)
    # Not even a file's own result may replace it: a resumed batch would rewrite it a second time.
    needed = [Needed(source, "an input") for source in sources]
    if "" in endings:  # the job writes text, so it may be decoding ids from files such as `a.bin`
        paths = with_endings(map(name_of, sources), ENDINGS_OF_DATA_SETS)
        needed += [Needed(path, "an input") for path in paths if os.path.exists(path)]
    refuse_overwriting(with_endings(outputs, endings), needed)
    make_folder(output_dir)

    settings = checksum_of(job)
    if settings:
        job = RecordedJob(job, settings, endings)
    elif skip_existing:
        warn(
            "no file is skipped, because the job is a function whose settings cannot be seen; give "
            "a method such as segmenter.segment_file, or a functools.partial of one"
        )
    skipped = set()
    calls = []
    for source, output in zip(sources, outputs, strict=True):
        if skip_existing and isinstance(job, RecordedJob) and job.has_made(source, output):
            skipped.add(output)
        else:
            calls.append((source, output))

    results = []
    with (
        also_needing([]),  # every output was checked above against the caller's files
        closing(_outcomes(job, calls, workers, scheduler, bounded=False)) as outcomes,
    ):
        for source, output in zip(sources, outputs, strict=True):
            result = FileResult(input=name_of(source), output=output, status="skipped", error=None)
            if output not in skipped:
                result["error"] = next(outcomes).error
                result["status"] = "failed" if result["error"] else "written"
            results.append(result)
            if on_result:
                on_result(result)

    # Remove any unfinished files that a killed process, such as a Dask worker, left behind.
    attempted = [output for _, output in calls]
    remove_abandoned_drafts(with_endings(attempted, endings))
    return results


def outputs_in(folder: str, sources: Iterable[Source]) -> list[str]:
    """Return each input's output path: its file name, in the folder. No two may be the same."""
    inputs_by_output: dict[str, str] = {}
    for source in sources:
        path = path_of(source)
        if path is None or is_descriptor(path):
            raise ArgumentError(f"`output_dir` needs inputs that have names, not {name_of(source)}")
        output = os.path.join(folder, os.path.basename(os.path.normpath(path)))
        if output in inputs_by_output:
            raise ArgumentError(
                f"{inputs_by_output[output]} and {path} would both be written to {output}"
            )
        inputs_by_output[output] = path
    return list(inputs_by_output)


def with_endings(outputs: Iterable[str], endings: Sequence[str]) -> list[str]:
    """Return the files that a job writes for these outputs, such as `a.bin` and `a.idx` for `a`."""
    return [output + ending for output in outputs for ending in endings]


def make_folder(folder: Path) -> None:
    """Make the folder for a batch's outputs, unless it exists."""
    if os.path.exists(folder) and not os.path.isdir(folder):
        raise ArgumentError(f"`output_dir` needs a folder, and {folder} is a file")
    os.makedirs(folder, exist_ok=True)


def _outcomes(
    job: Job, calls: Sequence[Arguments], workers: int | None, scheduler: str | None, bounded: bool
) -> Generator[Outcome, None, None]:
    """Call the job for each file, here or on a cluster. Yield the outcomes, and give the warnings.

    If `bounded`, few calls are started ahead, so that large values cannot pile up in memory.
    """
    if scheduler is None:
        outcomes = run_here(job, calls, workers, bounded)
    else:
        for source, *_ in calls:
            path = path_of(source)
            if path is None or is_descriptor(path) or FilePath(path).is_fifo():
                raise ArgumentError(
                    f"`scheduler` needs files that workers can open, not {name_of(source)}"
                )
        with importing():
            from subword_tools.corpus.cluster import run_on_cluster  # slow to import

        outcomes = run_on_cluster(scheduler, job, calls, workers, bounded)
    with closing(outcomes):
        for outcome in outcomes:
            for message in outcome.warnings:
                warn(message)
            yield outcome
