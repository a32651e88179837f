"""Calls one function for each of many files, on the threads of this process.

`cluster.py` does the same on a Dask cluster, and shares `attempt` and `start_ahead`.
"""

import math
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from contextlib import closing
from contextvars import copy_context
from functools import partial
from itertools import islice
from queue import SimpleQueue
from typing import Any, NamedTuple

from subword_tools.errors import collecting_warnings
from subword_tools.files.driver import Job
from subword_tools.files.threads.workers import (
    Result,
    ask_calling_thread,
    call_into,
    threads,
    usable_workers,
)

Arguments = tuple[Any, ...]  # of one call of a job: a source, then perhaps a destination


class Outcome(NamedTuple):
    """What came of the work on one file: its value or its error, and the warnings that it gave."""

    value: Any = None
    error: Exception | None = None
    warnings: Sequence[str] = ()


def run_here(
    job: Job, calls: Sequence[Arguments], workers: int | None, bounded: bool
) -> Generator[Outcome, None, None]:
    """Call the job with each tuple of arguments, on threads, and yield the outcomes in order.

    Threads go to different files before they share one, because decompressing a file is serial.
    If `bounded`, few calls are started ahead, so that large values cannot pile up in memory.
    """
    workers = usable_workers(workers)
    at_once = min(len(calls), workers)
    if at_once <= 1:
        for arguments in calls:
            yield attempt(job, workers, *arguments)
        return
    workers_per_file = math.ceil(workers / at_once)
    with closing(CallingThread()) as caller, threads(at_once) as pool:

        def run(*arguments: Any) -> Outcome:
            ask_calling_thread.set(caller.ask)
            return attempt(job, workers_per_file, *arguments)

        for started in start_ahead(partial(pool.submit, run), calls, lambda: at_once, bounded):
            yield caller.wait_for(started[0])


def start_ahead(
    start: Callable[..., Future[Outcome]],
    calls: Sequence[Arguments],
    at_once: Callable[[], int],
    bounded: bool,
) -> Iterator[deque[Future[Outcome]]]:
    """For each call in turn, yield its future, followed by those of the later calls under way.

    `start` takes a call's arguments. All calls start now or, if `bounded`, only up to twice as many
    as can run `at_once`.
    """
    waiting = iter(calls)
    started: deque[Future[Outcome]] = deque()
    for _ in calls:
        room = max(2 * at_once() - len(started), 0) if bounded else len(calls)
        for arguments in islice(waiting, room):
            started.append(start(*arguments))
        yield started
        started.popleft()


def attempt(job: Job, workers: int, *arguments: Any) -> Outcome:
    """Call the job once, and return its value or its error, with its warnings.

    Nothing is raised or shown here, because this may run on another machine.
    """
    with collecting_warnings() as warnings:
        try:
            value = job(*arguments, workers=workers)
        except Exception as error:
            # The traceback would keep the job's text in memory.
            return Outcome(error=error.with_traceback(None), warnings=list(warnings))
        return Outcome(value, warnings=list(warnings))


class CallingThread:
    """Lets the threads that work on files hand calls to the thread that waits for their results.

    A user's regular expression can be very slow, and Ctrl-C stops it only on the main thread. So
    the other threads `ask` for it to be run, and the waiting thread runs it in `wait_for`.
    """

    def __init__(self) -> None:
        self._requests: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._closed: Future[Any] = Future()

    def ask(self, call: Callable[..., Result], *arguments: object) -> Result:
        """Have the waiting thread make the call, and return its result."""
        context = copy_context()  # so that a warning still belongs to the file that caused it
        context.run(ask_calling_thread.set, None)  # or that thread could wait for itself
        answer: Future[Result] = Future()
        self._requests.put(partial(context.run, call_into, answer, call, *arguments))
        wait([answer, self._closed], return_when=FIRST_COMPLETED)
        if not answer.done():
            raise CancelledError("the batch has ended")
        return answer.result()

    def wait_for(self, future: Future[Result]) -> Result:
        """Return a future's result. Until it is ready, make the calls that others `ask` for."""
        # An idle request ends the wait for the next one.
        future.add_done_callback(lambda _: self._requests.put(lambda: None))
        while not future.done():
            request = self._requests.get()
            request()
        return future.result()

    def close(self) -> None:
        """Make every `ask` fail from now on, so that no thread waits for ever."""
        self._closed.set_result(None)
