"""Runs one job on many files, on any `concurrent.futures` executor."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from subword_tools.errors import collecting_warnings, warn
from subword_tools.files.inputs import name_of
from subword_tools.files.threads import threads, usable_workers

Job = Callable[..., Any]  # takes a task's arguments, and `workers=`
Task = tuple[Any, ...]  # a source, then perhaps a destination


class Outcome(NamedTuple):
    value: Any = None
    error: Exception | None = None
    warnings: Sequence[str] = ()


class Pool(NamedTuple):
    submit: Callable[..., Future[Outcome]]
    at_once: Callable[[], int]  # how many files it can work on
    workers: int  # threads for each file
    share: Callable[[Job], Any] = lambda job: job  # sends a job to the executor, once for all tasks
    # Takes a file's name and an error of the executor's own, and gives the error to report.
    explain: Callable[[str, Exception], Exception] = lambda name, error: error
    # A task that fails like this may be the victim of another, so it is tried again alone.
    shared_failures: tuple[type[Exception], ...] = ()


def run_here(
    job: Job, tasks: Sequence[Task], workers: int | None, bounded: bool
) -> Iterator[Outcome]:
    """Prefer one thread per file, because decompression is serial."""
    workers = usable_workers(workers)
    at_once = min(len(tasks), workers)
    if at_once <= 1:  # in the calling thread, where Ctrl-C can stop a slow pattern
        yield from (_with_warnings(_attempt(job, workers, *task)) for task in tasks)
        return
    with threads(at_once) as executor:
        pool = Pool(executor.submit, lambda: at_once, -(-workers // at_once))
        yield from run_each(pool, job, tasks, bounded)


def run_each(pool: Pool, job: Job, tasks: Sequence[Task], bounded: bool) -> Iterator[Outcome]:
    """Each task's outcome, in order. One that fails does not stop the others.

    If `bounded`, few tasks start ahead of the oldest, so that large results cannot pile up.
    """
    start = partial(pool.submit, _attempt, pool.share(job), pool.workers)
    waiting = iter(tasks)
    started: deque[Future[Outcome]] = deque()
    for task in tasks:
        room = max(2 * pool.at_once() - len(started), 0) if bounded else None
        started.extend(start(*each) for each in islice(waiting, room))
        try:
            try:
                outcome = started.popleft().result()
            except pool.shared_failures:
                wait(started)
                outcome = start(*task).result()
        except Exception as error:  # not the job's own, which is in its outcome
            outcome = Outcome(error=pool.explain(name_of(task[0]), error))
        yield _with_warnings(outcome)


def _with_warnings(outcome: Outcome) -> Outcome:
    for message in outcome.warnings:
        warn(message)
    return outcome


def _attempt(job: Job, workers: int, *task: Any) -> Outcome:
    """This may run on another machine, so all that the user must see goes into the result."""
    with collecting_warnings() as warnings:
        try:
            return Outcome(job(*task, workers=workers), None, [*warnings])
        except Exception as error:
            # The traceback would keep the job's blocks in memory.
            return Outcome(None, error.with_traceback(None), [*warnings])
