"""Delays signals such as Ctrl-C during steps that must not be interrupted."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from subword_tools.files import system


@contextmanager
def holding_signals() -> Iterator[None]:
    """Run the body to its end, and only then deliver the signals that came meanwhile.

    Python lets only the main thread set a handler, so this does nothing on other threads. A handler
    never interrupts those either.
    """
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handlers = _handlers_that_may_interrupt()
    process = os.getpid()
    with ExitStack() as deliveries, ExitStack() as restoring:

        def hold(number: int, _: object) -> None:
            if os.getpid() == process:
                deliveries.callback(signal.raise_signal, number)
            else:  # a child that another thread forked meanwhile, where the body never ends
                signal.signal(number, handlers[number])
                signal.raise_signal(number)

        for number, handler in handlers.items():
            # Python does not know of a handler that C code has set, so that is put back last.
            restoring.callback(system.handler_restorer(number))
            restoring.callback(signal.signal, number, handler)
            signal.signal(number, hold)
        yield


def _handlers_that_may_interrupt() -> dict[int, Any]:
    """Return the handler of each signal that runs Python code, or that asks the process to end."""
    handlers: dict[int, Any] = {}
    for number in signal.valid_signals():
        handler = signal.getsignal(number)
        ends_process = handler == signal.SIG_DFL and number in system.ENDING_SIGNALS
        if callable(handler) or ends_process:
            handlers[number] = handler
    return handlers
