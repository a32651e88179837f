"""Writing: a named file appears whole or not at all."""

from __future__ import annotations

import errno
import fcntl
import os
import stat
import threading
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, Any, BinaryIO, TypeAlias

from subword_tools.files.compression import compressing
from subword_tools.files.inputs import Path, is_descriptor, name_of

Destination: TypeAlias = "Path | IO[bytes] | IO[str]"
Write: TypeAlias = Callable[[bytes], None]

_drafts: set[str] = set()  # the temporary files of this process
_drafts_lock = threading.RLock()  # re-entrant, as a signal handler may run while it is held


@contextmanager
def open_output(destination: Destination) -> Iterator[Write]:
    """Yield a function that writes whole characters of UTF-8. An open file is left open."""
    with open_outputs([destination]) as (write,):
        yield write


@contextmanager
def open_outputs(destinations: Sequence[Destination]) -> Iterator[list[Write]]:
    """No file takes its name until all of them are complete."""
    with ExitStack() as cleanup:
        outputs = [_Output(destination, cleanup) for destination in destinations]
        yield [output.write for output in outputs]
        for output in outputs:
            output.finish()
        for output in outputs:
            output.publish()


def abandon_outputs() -> None:
    """Remove every temporary file, and let no other thread make one. Call it just before exit."""
    _drafts_lock.acquire()
    for draft in list(_drafts):
        _discard(draft)


class _Output:
    def __init__(self, destination: Destination, cleanup: ExitStack) -> None:
        self.name = name_of(destination)
        self.file: BinaryIO | None = None  # if it was opened here
        self.draft: str | None = None
        self.stream: Any = destination
        if isinstance(destination, str | os.PathLike):
            with self._naming_errors():
                self.file = self._open(cleanup)
                cleanup.callback(_close_quietly, self.file)
                self.stream = compressing(self.file, self.name)
                cleanup.callback(_close_quietly, self.stream)
        try:
            self.stream.write(b"")
            self.takes_bytes = True
        except TypeError:
            self.takes_bytes = False

    def write(self, data: bytes) -> None:
        with self._naming_errors():
            written = self.stream.write(data if self.takes_bytes else data.decode())
            while self.takes_bytes and written is not None and written < len(data):
                written += self.stream.write(data[written:])  # an unbuffered file may stop short
            if self.file in (None, self.stream):  # flushing an archive would change its bytes
                self.stream.flush()

    def finish(self) -> None:
        with self._naming_errors():
            if self.file:
                self.stream.close()
                self.file.close()

    def publish(self) -> None:
        with self._naming_errors():
            if self.draft:
                os.replace(self.draft, os.path.realpath(self.name))

    def _open(self, cleanup: ExitStack) -> BinaryIO:
        try:
            mode = os.stat(self.name).st_mode
        except FileNotFoundError:
            if not os.path.basename(self.name):
                raise
            mode = None
        if is_descriptor(self.name) or (mode and not stat.S_ISREG(mode)):
            return open(self.name, "ab")
        if mode and not os.access(self.name, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        self.draft, descriptor = _start_draft(os.path.realpath(self.name), cleanup)
        if mode:
            with suppress(PermissionError):  # some file systems have no modes
                os.fchmod(descriptor, stat.S_IMODE(mode))
        return open(os.dup(descriptor), "wb")

    @contextmanager
    def _naming_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if error.errno:
                error.filename = self.name
            raise


def _start_draft(target: str, cleanup: ExitStack) -> tuple[str, int]:
    """Make a hidden file beside the target, locked for as long as this process needs it.

    A draft of the same target that is not locked must be left from a killed run, and is removed.
    """
    folder, name = os.path.split(target)
    prefix = f".{name[:40]}.{zlib.crc32(os.fsencode(name)):08x}."
    with suppress(PermissionError):  # a folder may be writable and not readable
        for other in os.listdir(folder):
            if other.startswith(prefix) and other.endswith(".partial"):
                _remove_unless_locked(os.path.join(folder, other))
    while True:
        draft = os.path.join(folder, f"{prefix}{os.urandom(6).hex()}.partial")
        with _drafts_lock:
            _drafts.add(draft)
            cleanup.callback(_discard, draft)
            descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o666)
        cleanup.callback(os.close, descriptor)
        with suppress(OSError):  # some file systems have no locks; then no draft looks abandoned
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        if os.path.exists(draft):  # else another run removed it just before it was locked
            return draft, descriptor


def _remove_unless_locked(draft: str) -> None:
    with suppress(OSError), open(draft, "r+b") as file:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        os.unlink(draft)


def _discard(draft: str) -> None:
    with suppress(OSError):
        os.unlink(draft)
    _drafts.discard(draft)


def _close_quietly(file: BinaryIO) -> None:
    with suppress(OSError):  # only after another error, which is the one to report
        file.close()
