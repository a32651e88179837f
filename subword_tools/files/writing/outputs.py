"""Opens and writes outputs, so that a named file appears whole or not at all."""

from __future__ import annotations

import errno
import os
import stat
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, Any, BinaryIO, TypeAlias

from subword_tools.files import system
from subword_tools.files.compression import compressing
from subword_tools.files.reading.inputs import Path, is_descriptor, name_of
from subword_tools.files.writing.drafts import start_draft
from subword_tools.files.writing.overwriting import Needed, refuse_overwriting
from subword_tools.files.writing.publishing import Replacement, publish

Destination: TypeAlias = Path | IO[bytes] | IO[str]
Write: TypeAlias = Callable[[bytes], None]


@contextmanager
def open_output(destination: Destination, needed: Iterable[Needed] = ()) -> Iterator[Write]:
    """Open one output, and yield a function that writes whole characters of UTF-8 to it.

    `needed` is all that the job reads, which the output must not destroy. A destination that is an
    open file is left open.
    """
    with open_outputs([destination], needed) as (write,):
        yield write


@contextmanager
def open_outputs(
    destinations: Sequence[Destination], needed: Iterable[Needed] = ()
) -> Iterator[list[Write]]:
    """Open several outputs that appear together or not at all. Yield a function to write each."""
    with outputs_together(destinations, needed) as outputs:
        yield [output.write for output in outputs]


@contextmanager
def outputs_together(
    destinations: Sequence[Destination], needed: Iterable[Needed] = ()
) -> Iterator[list[Output]]:
    """Open several outputs. No named file is created or replaced until all are complete.

    Before anything is opened, each is checked against the others and against the `needed` files.
    """
    refuse_overwriting(destinations, needed)
    with ExitStack() as cleanup:
        outputs = [Output(destination, cleanup) for destination in destinations]
        yield outputs
        for output in outputs:
            output.finish()
        publish([Replacement(output.draft, output.name) for output in outputs if output.draft])


class Output:
    """One destination, open for writing.

    A regular file is written as a draft: a hidden file, which is renamed once it is complete. An
    open file, a pipe or a device is written directly.
    """

    def __init__(self, destination: Destination, cleanup: ExitStack) -> None:
        self.name = name_of(destination)
        self.file: BinaryIO | None = None  # if it was opened here
        self.draft: str | None = None
        self.descriptor = -1  # of the draft; it stays open, to hold the draft's lock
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
        """Write whole characters of UTF-8, and pass them on at once unless they are compressed."""
        with self._naming_errors():
            written = self.stream.write(data if self.takes_bytes else data.decode())
            while self.takes_bytes and written is not None and written < len(data):
                written += self.stream.write(data[written:])  # an unbuffered file may stop short
            is_compressed = self.file is not None and self.file is not self.stream
            if not is_compressed:  # flushing an archive would change its bytes
                self.stream.flush()

    def replace_start(self, header: bytes) -> None:
        """Write a header over the file's first bytes. Nothing may be written after it."""
        with self._naming_errors():
            self.stream.seek(0)
        self.write(header)

    def finish(self) -> None:
        """Close a file that was opened here, and wait until its content is safely on disk."""
        with self._naming_errors():
            if self.file:
                self.stream.close()
                self.file.close()
            if self.draft:
                os.fsync(self.descriptor)  # or a power cut could leave the name on an empty file

    def _open(self, cleanup: ExitStack) -> BinaryIO:
        """Open a hidden file beside the destination, or a pipe or a device itself."""
        try:
            old = os.stat(self.name)
        except FileNotFoundError:
            if not os.path.basename(self.name):
                raise
            old = None
        if is_descriptor(self.name) or (old and not stat.S_ISREG(old.st_mode)):
            return open(self.name, "ab")
        if old and not os.access(self.name, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        self.draft, self.descriptor = start_draft(os.path.realpath(self.name), cleanup)
        if old:
            system.inherit_permissions(self.descriptor, old)
        return open(os.dup(self.descriptor), "wb")

    @contextmanager
    def _naming_errors(self) -> Iterator[None]:
        """Make an OSError name the destination, rather than a hidden file or nothing."""
        try:
            yield
        except OSError as error:
            if error.errno and system.is_closed_pipe(error, self.stream):
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE), self.name) from None
            if error.errno:
                error.filename = self.name
            raise


def _close_quietly(file: BinaryIO) -> None:
    with suppress(OSError):  # only after another error, which is the one to report
        file.close()
