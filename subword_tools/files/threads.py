"""Threads. The native kernels release the GIL, so threads run them side by side.

Python handles a signal only in the main thread, between calls. So a long kernel call runs in
another thread even when there is one worker, and the caller is free to answer Ctrl-C.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Generic, TypeVar

from subword_tools import engine
from subword_tools.errors import collector
from subword_tools.files.cores import usable_cores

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
        return Task(self.size, lambda: step(self.run()))


def ready(value: Value, size: int) -> Task[Value]:
    return Task(size, lambda: value)


def usable_workers(wanted: int | None) -> int:
    """`wanted`, clamped to the cores that this process may use. None or less than 1 means all."""
    if engine.name() == "python":
        return 1  # this engine holds the GIL, so more threads would only take turns
    return min(wanted, usable_cores()) if wanted and wanted > 0 else usable_cores()


@contextmanager
def threads(count: int) -> Iterator[Executor]:
    """A pool that does not wait for its work when it is left early."""
    from concurrent.futures import ThreadPoolExecutor  # slow to import, and a short run needs none

    pool = ThreadPoolExecutor(count, initializer=collector.set, initargs=(collector.get(),))
    try:
        yield pool
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def in_background(call: Callable[[], Result]) -> Result:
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
    pending: deque[Future[None]] = deque()

    def deliver_after(result: Future[Result], previous: Future[None] | None) -> None:
        if previous:
            previous.result()
        deliver(result.result())

    def wait_until(in_flight: int) -> None:
        while len(pending) > in_flight:
            pending[0].result()
            pending.popleft()

    with ExitStack() as stack:
        pools: list[Executor] = []
        try:
            for block in blocks:
                if block.size < _SMALL_BLOCK:
                    # Not worth a thread. It may also be a live pipe that waits for this answer.
                    wait_until(0)
                    deliver(work(block.run()))
                    continue
                if not pools:
                    count = usable_workers(workers)
                    pools = [stack.enter_context(threads(n)) for n in (count, 1)]
                result = pools[0].submit(block.then(work).run)
                pending.append(
                    pools[1].submit(deliver_after, result, pending[-1] if pending else None)
                )
                wait_until(count + count // 4 + 1 if count > 1 else 0)
        except Exception:
            wait_until(0)
            raise
        wait_until(0)
