"""Threads. The native kernels release the GIL, so threads run them side by side.

Python handles a signal only in the main thread, between calls. So a long kernel call runs in
another thread even when there is one worker, and the caller is free to answer Ctrl-C.
"""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING, Generic, TypeVar

from subword_tools import engine
from subword_tools.errors import collector
from subword_tools.files.threads.calling_thread import CallingThread, current_caller
from subword_tools.files.threads.cores import usable_cores
from subword_tools.forks import importing

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Value = TypeVar("Value")
Result = TypeVar("Result")

_SMALL_BLOCK = 1 << 15  # bytes


class Task(Generic[Value]):
    """Work on some text, which any thread may do. Tasks must be started in their order."""

    def __init__(self, size: int, run: Callable[[], Value]) -> None:
        self.size = size  # of the text, in bytes
        self.run = run

    def then(self, step: Callable[[Value], Result]) -> Task[Result]:
        """Return a task that does this one's work, and passes the result through `step`."""
        return Task(self.size, lambda: step(self.run()))


def ready(value: Value, size: int) -> Task[Value]:
    """Return a task whose value is already at hand."""
    return Task(size, lambda: value)


def usable_workers(wanted: int | None) -> int:
    """Return how many threads to use: those `wanted`, up to the cores that this process may use.

    None, or a number under 1, asks for all of those cores.
    """
    if isinstance(wanted, str):  # as it comes from an environment variable
        raise TypeError(f"`workers` must be a number, not the string {wanted!r}")
    if engine.name() == "python":
        return 1  # this engine holds the GIL, so more threads would only take turns
    if wanted is None or wanted <= 0:
        return usable_cores()
    return math.ceil(min(wanted, usable_cores()))


class Threads:
    """A pool of threads. Closing it cancels queued work, and does not wait for running work.

    The threads report warnings to the same place as this thread. They send their
    `on_calling_thread` calls to `caller` or, by default, to the same thread as this one does.
    """

    def __init__(self, count: int, caller: CallingThread | None) -> None:
        self._count = count
        self._collector = collector.get()
        self._caller = caller or current_caller.get()
        self._pool: Executor | None = None

    def submit(self, call: Callable[..., Result], *arguments: object) -> Future[Result]:
        """Start a call. Once the main thread has ended, Python runs no pool, so make it here."""
        try:
            self._pool = self._pool or self._start()
            return self._pool.submit(call, *arguments)
        except RuntimeError as error:
            if "shutdown" not in str(error):
                raise
        return _made_here(call, *arguments)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)

    def _start(self) -> Executor:
        with importing():  # slow to import, and a short run needs none
            from concurrent.futures import ThreadPoolExecutor

        return ThreadPoolExecutor(self._count, initializer=self._set_up_thread)

    def _set_up_thread(self) -> None:
        collector.set(self._collector)
        current_caller.set(self._caller)


def threads(count: int, caller: CallingThread | None = None) -> closing[Threads]:
    """Return a pool of threads for a `with` statement, which closes it."""
    return closing(Threads(count, caller))


def _made_here(call: Callable[..., Result], *arguments: object) -> Future[Result]:
    """Make a call on this thread, and return its result or its error as a pool would."""
    with importing():
        from concurrent.futures import Future

    future: Future[Result] = Future()
    try:
        future.set_result(call(*arguments))
    except Exception as error:
        future.set_exception(error)
    return future


def in_background(call: Callable[[], Result]) -> Result:
    """Return the result of a long call, made on another thread so that Ctrl-C ends the wait."""
    with threads(1) as pool:
        return pool.submit(call).result()


def process_in_order(
    blocks: Iterable[Task[Value]],
    work: Callable[[Value], Result],
    deliver: Callable[[Result], object],
    workers: int | None,
) -> None:
    """Run `deliver(work(block))` for each block: the work in parallel, the deliveries in order.

    Few blocks are in flight at a time. The error raised is that of the earliest block, and nothing
    is delivered after it.
    """
    deliveries: deque[Future[None]] = deque()  # one for each block in flight, oldest first

    def deliver_after(result: Future[Result], previous: Future[None] | None) -> None:
        if previous:
            previous.result()  # which raises an earlier block's error
        deliver(result.result())

    def wait_until(in_flight: int) -> None:
        while len(deliveries) > in_flight:
            deliveries[0].result()
            deliveries.popleft()

    with ExitStack() as stack:
        working: Threads | None = None  # the threads start with the first large block
        try:
            for block in blocks:
                if block.size < _SMALL_BLOCK:
                    # Do a small block on this thread, after the earlier ones. It is not worth a
                    # worker, and the program that sent it through a pipe may wait for its result
                    # before sending more.
                    wait_until(0)
                    deliver(work(block.run()))
                    continue
                if working is None:
                    count = usable_workers(workers)
                    working = stack.enter_context(threads(count))
                    delivering = stack.enter_context(threads(1))
                result = working.submit(block.then(work).run)
                previous = deliveries[-1] if deliveries else None
                deliveries.append(delivering.submit(deliver_after, result, previous))
                wait_until(_most_in_flight(count))
        except Exception:
            wait_until(0)  # an earlier block's error comes first
            raise
        wait_until(0)


def _most_in_flight(workers: int) -> int:
    """Return how many blocks may be unfinished while the next one is read."""
    if workers == 1:
        return 0  # reading ahead would use a second core
    spare = workers // 4 + 1  # so that a worker that finishes finds another block
    return workers + spare
