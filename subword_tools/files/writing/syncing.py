"""Sends a file to disk while it is still being written, so that little is left for its end."""

from __future__ import annotations

import os
from contextlib import suppress
from threading import Thread

_SYNC_AT_ONCE = 8 << 20  # bytes


class Syncer:
    """Syncs one open file in the background, one sync at a time.

    Call `wait` before closing the descriptor.
    """

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._size_at_last_sync = 0
        self._thread: Thread | None = None  # of the last sync
        self._error: OSError | None = None  # Linux reports a failed write to one sync only

    def sync_ahead(self) -> None:
        """Start another sync if the file has grown enough, and the last one has ended."""
        self._raise_any_error()
        size = os.lseek(self._descriptor, 0, os.SEEK_CUR)
        is_syncing = self._thread is not None and self._thread.is_alive()
        if is_syncing or size - self._size_at_last_sync < _SYNC_AT_ONCE:
            return
        self._size_at_last_sync = size
        with suppress(RuntimeError):  # no thread can start, so it is left to `finish`
            thread = Thread(target=self._sync_and_keep_any_error)
            thread.start()
            self._thread = thread

    def wait(self) -> None:
        """Wait until no thread uses the descriptor."""
        if self._thread:
            self._thread.join()

    def finish(self) -> None:
        """Wait until the whole file is on disk."""
        self.wait()
        self._raise_any_error()
        os.fsync(self._descriptor)

    def _sync_and_keep_any_error(self) -> None:
        try:
            os.fsync(self._descriptor)
        except OSError as error:
            self._error = error

    def _raise_any_error(self) -> None:
        if self._error:
            raise self._error
