"""Renames a job's finished outputs into place, so that a new file never stands beside an old one.

No system renames several files in one step. So the old files are first moved aside, all but the
first. Replacing that one is then the moment of change: before it every file that can be seen is
old, and after it every one is new. The first is never missing, because it may be the job's input.
Each file is locked meanwhile, so that two jobs take turns, and signals such as Ctrl-C wait.
"""

import os
import signal
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from subword_tools.files import system
from subword_tools.files.writing.drafts import discard, hidden_name, keeping_drafts, lock_name


class Replacement:
    """A finished output under its hidden name (the draft), and the path that it is to take."""

    def __init__(self, draft: str, name: str) -> None:
        self.draft = draft
        self.name = name
        self.target = os.path.realpath(name)
        self.has_old = False  # known only once the file is locked
        self.backup = hidden_name(self.target)  # holds the old file until all are replaced

    def is_new(self) -> bool:
        """Return True if the finished output has been renamed into place."""
        return not os.path.exists(self.draft)

    def put_old_back(self) -> None:
        """Undo all that was done to this file, or raise OSError."""
        if self.has_old and (self.is_new() or not os.path.exists(self.target)):
            os.replace(self.backup, self.target)
        else:
            self.remove_new()
        discard(self.backup)

    def remove_new(self) -> None:
        if self.is_new():
            with suppress(FileNotFoundError):
                os.unlink(self.target)

    def rename(self, source: str, destination: str) -> None:
        """Rename a file. An error gives the output's name, rather than a hidden one."""
        try:
            os.replace(source, destination)
        except OSError as error:
            error.filename = self.name
            raise


def publish(replacements: Sequence[Replacement]) -> None:
    """Rename all the finished outputs into place or, after an error, none. Signals wait."""
    if not replacements:
        return
    first, *others = replacements
    if not others:
        first.rename(first.draft, first.target)
        return
    locks = _locking(replacements)  # before signals are held, so that Ctrl-C ends the wait
    with locks, holding_signals(), keeping_drafts(), locks.pop_all():  # released before a signal
        for each in replacements:
            each.has_old = os.path.isfile(each.target)
            os.stat(each.draft)  # from here on, a draft that is gone has been put in place
        try:
            with suppress(OSError):  # some file systems have no hard links
                os.link(first.target, first.backup)
            for each in others:
                if each.has_old:
                    each.rename(each.target, each.backup)
            for each in replacements:
                each.rename(each.draft, each.target)
        except BaseException:
            with suppress(OSError):  # the earlier error is the one to report
                _undo(first, others)
            raise
        for each in replacements:
            discard(each.backup)


def _locking(replacements: Sequence[Replacement]) -> ExitStack:
    """Lock the files until the result is closed. Every job keeps one order, or two could jam."""
    with ExitStack() as locks:
        for path in sorted({lock_name(each.target) for each in replacements}):
            locks.enter_context(system.locked(path))
        return locks.pop_all()


def _undo(first: Replacement, others: Sequence[Replacement]) -> None:
    """Put the old files back, in an order that never leaves an old file beside a new one."""
    for each in others:
        each.remove_new()
    first.put_old_back()
    for each in others:
        each.put_old_back()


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
