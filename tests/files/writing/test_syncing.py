"""A long file goes to disk while it is written, and no failure of that is missed."""

import errno
import os
import threading
from pathlib import Path
from unittest import mock

import pytest

from subword_tools.files.writing import syncing
from subword_tools.files.writing.outputs import open_output

pytestmark = pytest.mark.one_engine
LONG = b"more than ten bytes\n"
PATIENCE = 60  # seconds; only a broken test waits so long


@pytest.fixture(autouse=True)
def ten_bytes_are_long(monkeypatch):
    monkeypatch.setattr(syncing, "_SYNC_AT_ONCE", 10)


def test_writing_goes_on_during_a_sync_and_a_last_sync_covers_it(folder):
    started = threading.Event()
    may_end = threading.Event()
    sizes = []

    def slow_sync(descriptor):
        sizes.append(os.fstat(descriptor).st_size)
        started.set()
        assert may_end.wait(PATIENCE)

    with mock.patch("os.fsync", slow_sync), open_output("long") as write:
        write(LONG)
        write(b"")
        assert started.wait(PATIENCE)
        write(LONG)
        write(LONG)
        may_end.set()
    assert sizes == [len(LONG), 3 * len(LONG)]
    assert Path("long").read_bytes() == 3 * LONG


@pytest.mark.parametrize("writes", [2, 200])
def test_a_failure_that_only_the_first_sync_reports_keeps_the_old_file(writes, folder):
    Path("long").write_bytes(b"old\n")
    before = sorted(os.listdir())
    outcomes = [OSError(errno.EIO, "Input/output error"), *[None] * writes]

    def job():
        with open_output("long") as write:
            for _ in range(writes):
                write(LONG)

    with (
        mock.patch("os.fsync", side_effect=outcomes),
        pytest.raises(OSError, match="Input/output error: 'long'"),
    ):
        job()
    assert Path("long").read_bytes() == b"old\n"
    assert sorted(os.listdir()) == before


def test_a_failed_job_closes_its_file_only_after_the_sync(folder):
    has_failed = threading.Event()
    sizes = []

    def late_sync(descriptor):
        assert has_failed.wait(PATIENCE)
        threading.Event().wait(0.05)  # time enough to close the file, if nothing waited for this
        sizes.append(os.fstat(descriptor).st_size)

    def failing_job():
        with open_output("long") as write:
            write(LONG)
            write(b"")
            has_failed.set()
            raise ValueError("bad input")

    with mock.patch("os.fsync", late_sync), pytest.raises(ValueError, match="bad input"):
        failing_job()
    assert sizes == [len(LONG)]


def test_the_last_sync_does_it_all_if_no_thread_can_start(folder):
    with (
        mock.patch("threading.Thread.start", side_effect=RuntimeError("can't start new thread")),
        mock.patch("os.fsync") as sync,
        open_output("long") as write,
    ):
        write(LONG)
        write(LONG)
    assert sync.call_count == 1
    assert Path("long").read_bytes() == 2 * LONG
