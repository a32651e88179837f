"""How a command meets the system: signals, warnings and the exit status."""

import io
import os
import signal
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from subword_tools.cli.messages import describe, say, with_flags
from subword_tools.errors import ArgumentError, BpeWarning
from subword_tools.files import system
from subword_tools.files.drafts import abandon_drafts

_CLOSED_PIPE = 141  # the status of a process that SIGPIPE ends


@contextmanager
def as_a_process() -> Iterator[None]:
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or NumPy starts an idle thread per core
    warnings.filterwarnings("always", category=BpeWarning)
    said: set[str] = set()

    def show_once(message: object, *_: object, **__: object) -> None:
        if str(message) not in said:
            said.add(str(message))
            say(f"warning: {with_flags(str(message))}")

    warnings.showwarning = show_once
    try:
        system.spare_address_space()
        _leave_on_signals()
        yield
    except BrokenPipeError:
        _leave(_CLOSED_PIPE)
    except Exception as error:
        line = describe(error)
        if line is None:
            raise
        with suppress(OSError):
            say(line.replace("\n", "\\n"))
        _leave(2 if isinstance(error, ArgumentError) else 1)


def _leave_on_signals() -> None:
    """A signal is noticed in two ways.

    Python calls the handler while the main thread runs Python code or a pattern. While that thread
    is blocked in a read or a write, the handler may never run, so another thread watches too.
    """
    for number in system.ENDING_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, lambda number, _: _leave(128 + number))
    reader, writer = os.pipe()
    system.set_blocking(writer, False)
    signal.set_wakeup_fd(writer)
    threading.Thread(target=lambda: _leave(128 + os.read(reader, 1)[0]), daemon=True).start()


def _leave(status: int) -> NoReturn:
    """Exit at once. A normal exit would wait for threads, and retry a write that has failed."""
    abandon_drafts()
    os._exit(status)
