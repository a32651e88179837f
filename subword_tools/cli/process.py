"""How a command meets the system: signals, standard streams, messages and the exit status."""

import errno
import io
import os
import signal
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from subword_tools.errors import BpeError, BpeWarning
from subword_tools.outputs import abandon_outputs

_OUT_OF_MEMORY = "out of memory; allow the job more, or use fewer --num-workers"
_REMEDIES = {
    errno.ENOENT: "check the path",
    errno.ENOTDIR: "check the path",
    errno.EISDIR: "name a file",
    errno.EACCES: "check the permissions of the file and its folder",
    errno.ENOSPC: "free some space, or write elsewhere",
    errno.EDQUOT: "free some space, or write elsewhere",
    errno.EFBIG: "raise the limit on file size, or write elsewhere",
}


class WrongUsage(Exception):
    """The command line is at fault, not the data."""


def say(line: str) -> None:
    """Write a line to standard error, above any progress bar."""
    if sys.stderr is None:
        return
    if tqdm := sys.modules.get("tqdm"):
        tqdm.tqdm.write(line, file=sys.stderr)
    else:
        sys.stderr.write(line + "\n")


def describe(error: BaseException) -> str | None:
    """The one line for a failure that is no bug of ours."""
    if isinstance(error, MemoryError) or getattr(error, "errno", None) == errno.ENOMEM:
        return _OUT_OF_MEMORY
    if isinstance(error, RuntimeError) and str(error).startswith(("can't start", "can't allocate")):
        return _OUT_OF_MEMORY  # for a thread or a lock
    if isinstance(error, OSError) and error.strerror:
        remedy = _REMEDIES.get(error.errno or 0)
        place = "" if error.filename is None else f"{error.filename or 'an empty path'}: "
        return place + error.strerror + (f"; {remedy}" if remedy else "")
    if isinstance(error, BpeError | WrongUsage | OSError | ImportError):
        return str(error)
    return None


@contextmanager
def as_a_process() -> Iterator[None]:
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")
    warnings.filterwarnings("always", category=BpeWarning)
    said: set[str] = set()

    def show_once(message: object, *_: object, **__: object) -> None:
        if str(message) not in said:
            said.add(str(message))
            say(f"warning: {message}")

    warnings.showwarning = show_once
    try:
        _leave_on_signals()
        yield
    except BrokenPipeError:
        _leave(128 + signal.SIGPIPE)
    except Exception as error:
        line = describe(error)
        if line is None:
            raise
        with suppress(OSError):
            say(line.replace("\n", "\\n"))
        _leave(2 if isinstance(error, WrongUsage) else 1)


def _leave_on_signals() -> None:
    """The handler serves while the main thread runs Python or a pattern. A watching thread serves
    while it is blocked in a read or a write, where Python can sit on a signal for ever.
    """
    for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, lambda number, _: _leave(128 + number))
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    signal.set_wakeup_fd(writer)
    threading.Thread(target=lambda: _leave(128 + os.read(reader, 1)[0]), daemon=True).start()


def _leave(status: int) -> NoReturn:
    """Exit at once. A normal exit would wait for threads, and retry a write that has failed."""
    abandon_outputs()
    os._exit(status)
