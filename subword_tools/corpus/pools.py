"""Runs one job on many files, on any `concurrent.futures` executor."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import closing
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from subword_tools.errors import collecting_warnings, warn
from subword_tools.files.driver import Job
from subword_tools.files.reading.inputs import name_of
from subword_tools.files.threads.calling_thread import CallingThread
from subword_tools.files.threads.workers import threads, usable_workers

Arguments = tuple[Any, ...]  # of one call of a job: a source, then perhaps a destination


class Outcome(NamedTuple):
    """What came of one call of a job: its value or its error, and what it warned of."""

    value: Any = None
    error: Exception | None = None
    warnings: Sequence[str] = ()


class Pool(NamedTuple):
    """An executor, with what `run_each` must know to use it."""

    submit: Callable[..., Future[Outcome]]
    at_once: Callable[[], int]  # how many files it can work on
    workers: int  # threads for each file
    share: Callable[[Job], Any] = lambda job: job  # sends a job to the executor, once for all files
    # Takes a file's name and an error of the executor's own, and gives the error to report.
    explain: Callable[[str, Exception], Exception] = lambda name, error: error
    # Errors that another file may have caused, as by using up the memory of a shared process. A
    # file that fails with one of them is tried again alone.
    shared_failures: tuple[type[Exception], ...] = ()
    wait_for: Callable[[Future[Outcome]], Outcome] = lambda future: future.result()


def run_here(
    job: Job, calls: Sequence[Arguments], workers: int | None, bounded: bool
) -> Iterator[Outcome]:
    """Yield the outcome of each call, using the threads of this process.

    Threads go to different files before they share one, because decompressing a file is serial.
    """
    workers = usable_workers(workers)
    at_once = min(len(calls), workers)
    if at_once <= 1:
        for arguments in calls:
            outcome = _attempt(job, workers, *arguments)
            _issue_warnings(outcome)
            yield outcome
        return
    workers_per_file = math.ceil(workers / at_once)
    with closing(CallingThread()) as caller, threads(at_once, caller) as executor:
        pool = Pool(executor.submit, lambda: at_once, workers_per_file, wait_for=caller.wait_for)
        yield from run_each(pool, job, calls, bounded)


def run_each(pool: Pool, job: Job, calls: Sequence[Arguments], bounded: bool) -> Iterator[Outcome]:
    """Yield the outcome of each call, in order. One that fails does not stop the others.

    If `bounded`, calls are started only up to twice the number that the pool can run at once, so
    that large results cannot pile up while an earlier call is still running.
    """
    start = partial(pool.submit, _attempt, pool.share(job), pool.workers)
    waiting = iter(calls)
    started: deque[Future[Outcome]] = deque()
    for arguments in calls:
        room = max(2 * pool.at_once() - len(started), 0) if bounded else len(calls)
        for next_arguments in islice(waiting, room):
            started.append(start(*next_arguments))
        try:
            try:
                outcome = pool.wait_for(started.popleft())
            except pool.shared_failures:
                wait(started)
                outcome = pool.wait_for(start(*arguments))
        except Exception as error:  # the executor's own; that of a job is in its outcome
            source = arguments[0]
            outcome = Outcome(error=pool.explain(name_of(source), error))
        _issue_warnings(outcome)
        yield outcome


def _issue_warnings(outcome: Outcome) -> None:
    for message in outcome.warnings:
        warn(message)


def _attempt(job: Job, workers: int, *arguments: Any) -> Outcome:
    """Call the job once, and return its value or its error, with its warnings.

    Nothing is raised or shown here, because this may run on another machine.
    """
    with collecting_warnings() as warnings:
        try:
            value = job(*arguments, workers=workers)
        except Exception as error:
            # The traceback would keep the job's blocks in memory.
            return Outcome(error=error.with_traceback(None), warnings=list(warnings))
        return Outcome(value, warnings=list(warnings))
