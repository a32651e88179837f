"""Sends a file to disk while it is still being written, so that little is left for its end."""

from __future__ import annotations

import os
from contextlib import ExitStack
from typing import TYPE_CHECKING

from subword_tools.files.threads import threads

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

_SYNC_AT_ONCE = 8 << 20  # bytes


class Syncer:
    """Syncs one open file on a thread of its own. A short file needs no such thread.

    Call `close` before closing the descriptor.
    """

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._size_at_last_sync = 0
        self._last_sync: Future[None] | None = None
        self._thread: Executor | None = None
        self._cleanup = ExitStack()

    def sync_ahead(self) -> None:
        """Start another sync if the file has grown enough, and the last one has ended."""
        size = os.lseek(self._descriptor, 0, os.SEEK_CUR)
        if size - self._size_at_last_sync < _SYNC_AT_ONCE:
            return
        if self._last_sync and not self._last_sync.done():
            return
        self._check_last_sync()
        if self._thread is None:
            self._thread = self._cleanup.enter_context(threads(1))
        self._last_sync = self._thread.submit(os.fsync, self._descriptor)
        self._size_at_last_sync = size

    def finish(self) -> None:
        """Wait until the whole file is on disk."""
        self._check_last_sync()
        os.fsync(self._descriptor)

    def close(self) -> None:
        """End the thread, once it no longer uses the descriptor."""
        with self._cleanup:
            if self._last_sync:
                self._last_sync.exception()  # only waits; `finish` is what reports an error

    def _check_last_sync(self) -> None:
        """Wait for the last sync, and raise its error. Linux reports a failed write only once."""
        if self._last_sync:
            self._last_sync.result()
