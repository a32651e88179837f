"""Runs a command's job on each of its files: here, or on the cluster that it names."""

import os
from collections.abc import Generator, Sequence
from pathlib import Path

import click

from subword_tools import BpeError
from subword_tools.batch import Job, Outcome, local_pool, run_each
from subword_tools.cli.process import describe, say
from subword_tools.cli.progress import bar
from subword_tools.cli.reading import Reading
from subword_tools.inputs import is_descriptor


def outcomes(
    job: Job, tasks: Sequence[tuple[str, ...]], reading: Reading, doing: str
) -> Generator[Outcome, None, None]:
    """Each task is the path of an input, and perhaps of an output."""
    paths = [task[0] for task in tasks]
    if reading.scheduler is None:
        with (
            reading.inputs(paths, doing) as inputs,
            local_pool(len(tasks), reading.num_workers) as pool,
        ):
            pairs = zip(inputs, tasks, strict=True)
            yield from run_each(pool, job, [(text, *task[1:]) for text, task in pairs])
        return

    for path in paths:
        if _is_stream(path) or Path(path).is_fifo():
            raise click.UsageError(f"--scheduler needs files that workers can open, not {path}")
    from subword_tools.cluster import cluster_pool, stop_if_cancelled  # slow to import

    absolute = ([os.path.join(os.getcwd(), path) for path in task] for task in tasks)
    remote = [(reading.input(path, stop_if_cancelled), *rest) for path, *rest in absolute]
    with (
        cluster_pool(reading.scheduler, reading.num_workers) as pool,
        bar(doing, len(tasks), " files") as advance,
    ):
        for outcome in run_each(pool, job, remote):
            if advance:
                advance(1)
            yield outcome


def rewrite_into(
    folder: str, job: Job, paths: Sequence[str], skip_existing: bool, reading: Reading, doing: str
) -> None:
    """Write each file's result under its own name in the folder."""
    tasks = _with_outputs(paths, folder)
    if os.path.exists(folder) and not os.path.isdir(folder):
        raise click.UsageError(f"--output-dir needs a folder, and {folder} is a file")
    os.makedirs(folder, exist_ok=True)
    tasks = [task for task in tasks if not (skip_existing and os.path.isfile(task[1]))]

    failed = 0
    for outcome, (path, _) in zip(outcomes(job, tasks, reading, doing), tasks, strict=True):
        if outcome.error:
            line = describe(outcome.error)
            if line is None:
                raise outcome.error
            say(line if os.path.basename(path) in line else f"{path}: {line}")
            failed += 1
    if failed:
        raise BpeError(
            f"{failed} of {len(paths)} files failed; mend them, and run again with --skip-existing"
        )


def _with_outputs(paths: Sequence[str], folder: str) -> list[tuple[str, str]]:
    inputs = {os.path.realpath(path) for path in paths}
    taken: dict[str, str] = {}
    for path in paths:
        if _is_stream(path):
            raise click.UsageError(f"--output-dir needs inputs that have names, not {path}")
        output = os.path.join(folder, os.path.basename(os.path.normpath(path)))
        if output in taken:
            raise click.UsageError(f"{taken[output]} and {path} would both be written to {output}")
        if os.path.realpath(output) in inputs:  # a resumed batch could not tell if it was done
            raise click.UsageError(f"{output} is an input; name another --output-dir")
        taken[output] = path
    return [(path, output) for output, path in taken.items()]


def _is_stream(path: str) -> bool:
    return path == "-" or is_descriptor(path)
