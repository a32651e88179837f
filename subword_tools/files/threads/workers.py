"""Works on parts of a text on several threads, and hands the results on in order.

The C++ engine releases the GIL, so its calls really run side by side. But Python notices Ctrl-C
only on the main thread, and only between two calls into C++. So a long C++ call is made on another
thread even when there is one worker. A user's regular expression is the opposite case: it holds the
GIL, and Ctrl-C can stop it only if it runs on the main thread.
"""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import closing
from contextvars import ContextVar, copy_context
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from subword_tools import engine
from subword_tools.files.threads.cores import usable_cores
from subword_tools.forks import importing

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Value = TypeVar("Value")
Result = TypeVar("Result")

_SMALL_BLOCK = 1 << 15  # bytes

# While several files are worked on at once, each has a thread of its own. On those threads, this is
# a function that has the user's thread make a call, and returns its result. Elsewhere it is None.
ask_calling_thread: ContextVar[Callable[..., Any] | None] = ContextVar("ask", default=None)


class Task(Generic[Value]):
    """A call that is put off, so that any thread can make it. It reads or prepares part of a text.

    The tasks of one text must be started in their order, because each may wait for the one before.
    """

    def __init__(self, size: int, run: Callable[[], Value]) -> None:
        self.size = size  # of the text, in bytes
        self.run = run

    def then(self, step: Callable[[Value], Result]) -> Task[Result]:
        """Return a task that does this one's work, and passes the result through `step`."""
        return Task(self.size, lambda: step(self.run()))


def ready(value: Value, size: int) -> Task[Value]:
    """Return a task that has nothing to do but give this value, made of `size` bytes of text."""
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
    """A pool of threads, which starts at its first call.

    Each call sees the context variables of the thread that submitted it, so its warnings go to the
    same place. Closing the pool cancels queued calls, and does not wait for running ones.
    """

    def __init__(self, count: int) -> None:
        self._count = count
        self._pool: Executor | None = None

    def submit(self, call: Callable[..., Result], *arguments: object) -> Future[Result]:
        """Start a call on one of the threads, and return the future of its result."""
        try:
            with importing():  # the pool's class is itself imported on first use
                from concurrent import futures  # slow to import, and a short run needs none

                self._pool = self._pool or futures.ThreadPoolExecutor(self._count)
            return self._pool.submit(copy_context().run, call, *arguments)
        except RuntimeError as error:
            if "shutdown" not in str(error):
                raise
        # Python runs no pool once the main thread has ended, so make the call on this thread.
        future: Future[Result] = futures.Future()
        call_into(future, call, *arguments)
        return future

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)


def threads(count: int) -> closing[Threads]:
    """Return a pool of threads for a `with` statement, which closes it."""
    return closing(Threads(count))


def call_into(future: Future[Result], call: Callable[..., Result], *arguments: object) -> None:
    """Make a call now, and store its result or its error in the future. Ctrl-C is not caught."""
    try:
        future.set_result(call(*arguments))
    except Exception as error:
        future.set_exception(error)


def on_calling_thread(call: Callable[..., Result], *arguments: object) -> Result:
    """Return `call(*arguments)`, made by the thread on which the user called the library.

    This is for a user's regular expressions, which Ctrl-C cannot stop on any other thread.
    """
    ask = ask_calling_thread.get()
    return ask(call, *arguments) if ask else call(*arguments)


def in_background(call: Callable[[], Result]) -> Result:
    """Return the result of a long call, made on another thread so that Ctrl-C ends the wait."""
    with threads(1) as pool:
        return pool.submit(call).result()


def process_in_order(
    blocks: Iterable[Task[Value]],
    work: Callable[[Value], Result],
    deliver: Callable[[Result], object],
    workers: int | None,
    runs_patterns: bool = False,
) -> None:
    """Run `deliver(work(block))` for each part of a text: work in parallel, deliveries in order.

    Few blocks are in flight at a time. The error raised is that of the earliest block, and nothing
    is delivered after it. If the work `runs_patterns`, the user's regular expressions, it is all
    done on the user's own thread, so that Ctrl-C can stop a slow one.
    """
    if runs_patterns:
        for block in blocks:
            deliver(on_calling_thread(work, block.run()))
        return
    count = usable_workers(workers)
    deliveries: deque[Future[None]] = deque()  # one for each block in flight, oldest first

    def deliver_after(result: Future[Result], previous: Future[None] | None) -> None:
        if previous:
            previous.result()  # which raises an earlier block's error
        deliver(result.result())

    def wait_until(in_flight: int) -> None:
        while len(deliveries) > in_flight:
            deliveries[0].result()
            deliveries.popleft()

    with threads(count) as working, threads(1) as delivering:
        try:
            for block in blocks:
                if block.size < _SMALL_BLOCK:
                    # Do a small block on this thread, after the earlier ones. It is not worth a
                    # worker, and the program that sent it through a pipe may wait for its result
                    # before sending more.
                    wait_until(0)
                    deliver(work(block.run()))
                    continue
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
