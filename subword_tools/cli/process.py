"""Handles signals, warnings, errors and the exit status for a command."""

import io
import os
import signal
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import NoReturn

from subword_tools.cli.messages import describe, say, with_flags
from subword_tools.errors import ArgumentError, BpeWarning
from subword_tools.files import system
from subword_tools.files.writing.drafts import abandon_drafts

_CLOSED_PIPE = 141  # the status of a process that SIGPIPE ends


@contextmanager
def as_a_process() -> Iterator[None]:
    """Run the body as the whole work of a process, which reports failures in one line and exits.

    The status is 2 for bad arguments, and 1 for any other failure. After a signal, the process
    cleans up and then dies of it. An exception that is a bug of ours keeps its traceback.
    """
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or NumPy starts an idle thread per core
    _show_each_warning_once()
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


def _show_each_warning_once() -> None:
    """Make Python show each distinct warning once, as a line that starts with "warning:"."""
    say_once = cache(say)

    def show(message: object, *_: object, **__: object) -> None:
        say_once(f"warning: {with_flags(str(message))}")

    warnings.filterwarnings("always", category=BpeWarning)
    warnings.showwarning = show


def _leave_on_signals() -> None:
    """Make a signal such as Ctrl-C end the process at once, whatever the main thread is doing.

    Python calls the handler while the main thread runs Python code or a pattern. While that thread
    is blocked in a read or a write, the handler may never run, so another thread watches too.
    """
    unclaimed = [
        number
        for number in system.OTHER_FATAL_SIGNALS
        if signal.getsignal(number) == signal.SIG_DFL
    ]
    for number in system.ENDING_SIGNALS + unclaimed:
        if signal.getsignal(number) != signal.SIG_IGN:  # an ignored one stays so, as under nohup
            signal.signal(number, lambda number, _: _die_of(number))
    reader, writer = os.pipe()
    system.set_blocking(writer, False)
    signal.set_wakeup_fd(writer)

    def watch() -> None:
        _die_of(os.read(reader, 1)[0])  # Python writes each signal's number to the pipe

    threading.Thread(target=watch, daemon=True).start()


def _die_of(number: int) -> NoReturn:
    """Remove unfinished outputs, and let the signal end the process.

    A shell stops its loop or script only if the command died of Ctrl-C, whatever its exit status.
    """
    try:
        die = system.dying_of(number)  # first, as it may wait for an import on the main thread
        abandon_drafts()
        die()
    finally:
        _leave(128 + number)  # on Windows, and as the first process of a container


def _leave(status: int) -> NoReturn:
    """Remove unfinished outputs, and exit at once.

    A normal exit would wait for threads, and retry a write that has failed.
    """
    abandon_drafts()
    os._exit(status)
