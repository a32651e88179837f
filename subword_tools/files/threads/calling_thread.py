"""Keeps a user's patterns on the thread that called the library.

Glossaries and word regexes can be very slow, and a pattern holds the GIL while it runs. Ctrl-C can
stop it only on the main thread. A batch runs its jobs on other threads, so a job hands such work
back with `on_calling_thread`, and the batch does that work while it waits for results.
"""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar, copy_context
from typing import TYPE_CHECKING, Any, TypeVar

from subword_tools.forks import importing

if TYPE_CHECKING:
    from concurrent.futures import Future

Result = TypeVar("Result")

# The thread that started the batch which this thread works for. Outside a batch, it is None.
current_caller: ContextVar[CallingThread | None] = ContextVar("current_caller", default=None)


def on_calling_thread(call: Callable[..., Result], *arguments: object) -> Result:
    """Return `call(*arguments)`. In a batch, the thread that started the batch makes the call."""
    caller = current_caller.get()
    if caller is None:
        return call(*arguments)
    return caller.ask(lambda: call(*arguments))


class CallingThread:
    """The thread that started a batch. The batch's other threads can ask it to make a call."""

    def __init__(self) -> None:
        with importing():
            from concurrent.futures import Future  # slow to import, and only a batch needs them
            from queue import SimpleQueue

        self._requests: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._closed: Future[None] = Future()

    def ask(self, call: Callable[[], Result]) -> Result:
        """Wait until the calling thread has made the call, and return its result."""
        with importing():
            from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait

        context = copy_context()  # so that a warning still belongs to the job that caused it
        # Make any nested `on_calling_thread` call directly, or that thread would wait for itself.
        context.run(current_caller.set, None)
        answer: Future[Result] = Future()

        def request() -> None:
            try:
                answer.set_result(context.run(call))
            except Exception as error:  # Ctrl-C is not caught: it ends the whole batch
                answer.set_exception(error)

        self._requests.put(request)
        either: list[Future[Any]] = [answer, self._closed]
        wait(either, return_when=FIRST_COMPLETED)
        if not answer.done():
            raise CancelledError("the batch has ended")
        return answer.result()

    def wait_for(self, future: Future[Result]) -> Result:
        """Return a job's result. Until it is ready, make the calls that any job asks for."""

        def wake_up() -> None:
            """Do nothing: this request only ends the wait for the next one."""

        future.add_done_callback(lambda _: self._requests.put(wake_up))
        while not future.done():
            request = self._requests.get()
            request()
        return future.result()

    def close(self) -> None:
        """Make every request fail from now on, so that no job waits for ever."""
        self._closed.set_result(None)
