"""Makes `os.fork` wait while another thread is importing a module.

Python locks a module while a thread imports it. A child that is forked at that time inherits the
lock without the thread, and hangs when it needs the module. So an import that is left until first
use stands in `with importing():`, and a fork waits for it.
"""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_importers: list[int] = []  # the thread of each import that is under way
_gate = threading.RLock()  # held during a fork, so that no import starts


@contextmanager
def importing() -> Iterator[None]:
    """Make other threads' forks wait until the body ends. Several threads may import at once."""
    thread = threading.get_ident()
    with _gate:
        _importers.append(thread)
    try:
        yield
    finally:
        _importers.remove(thread)


def _close_gate() -> None:
    """Wait until no other thread is importing, and let none start."""
    _gate.acquire()
    while set(_importers) - {threading.get_ident()}:
        _gate.release()  # an import that is under way may need to start another
        try:
            time.sleep(0.001)
        finally:
            _gate.acquire()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_close_gate, after_in_parent=_gate.release, after_in_child=_gate.release
    )
