"""Runs one job on many files, on any `concurrent.futures` executor."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

from subword_tools.errors import collecting_warnings, warn
from subword_tools.files.inputs import name_of
from subword_tools.files.threads import threads, usable_workers

if TYPE_CHECKING:
    from concurrent.futures import Executor

Job = Callable[..., Any]  # takes a task's arguments, and `workers=`
Task = tuple[Any, ...]  # a source, then perhaps a destination


class Pool(NamedTuple):
    executor: Executor
    workers: int  # threads for each file
    share: Callable[[Job], Any] = lambda job: job  # sends a job to the executor, once for all tasks
    # Takes a file's name and an error of the executor's own, and gives the error to report.
    explain: Callable[[str, Exception], Exception] = lambda name, error: error


class Outcome(NamedTuple):
    value: Any = None
    error: Exception | None = None
    warnings: Sequence[str] = ()


@contextmanager
def local_pool(files: int, workers: int | None) -> Iterator[Pool]:
    """Prefer one thread per file, because decompression is serial."""
    workers = usable_workers(workers)
    at_once = max(min(files, workers), 1)
    with threads(at_once) as executor:
        yield Pool(executor, -(-workers // at_once))


def run_each(pool: Pool, job: Job, tasks: Sequence[Task]) -> Iterator[Outcome]:
    """Each task's outcome, in order. One that fails does not stop the others."""
    shared = pool.share(job)
    pending = deque(pool.executor.submit(_attempt, shared, pool.workers, *task) for task in tasks)
    for source, *_ in tasks:
        try:
            outcome = pending.popleft().result()
        except Exception as error:  # not the job's own, which is in its outcome
            outcome = Outcome(error=pool.explain(name_of(source), error))
        for message in outcome.warnings:
            warn(message)
        yield outcome


def _attempt(job: Job, workers: int, *task: Any) -> Outcome:
    """This may run on another machine, so all that the user must see goes into the result."""
    with collecting_warnings() as warnings:
        try:
            return Outcome(job(*task, workers=workers), None, [*warnings])
        except Exception as error:
            # The traceback would keep the job's blocks in memory.
            return Outcome(None, error.with_traceback(None), [*warnings])
