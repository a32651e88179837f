"""Outputs that belong together are all old or all new, whatever happens between two renames."""

import errno
import itertools
import os
import signal
import subprocess
import sys
import threading
from contextlib import nullcontext
from pathlib import Path
from unittest import mock

import pytest

from subword_tools.files.writing.outputs import open_outputs

pytestmark = pytest.mark.one_engine

NAMES = ["a", "b", "c"]
ALL_NEW = dict.fromkeys(NAMES, "new")
RENAMES = 5  # two old files move aside, and three drafts take their names


@pytest.fixture(autouse=True)
def old_files(folder):
    os.remove("C")
    for name in NAMES:
        Path(name).write_text("old")


def files(pattern="*"):
    return {path.name: path.read_text() for path in Path().glob(pattern)}


def write_new(after_rename, names=NAMES):
    """Write the outputs, and call `after_rename` with the number of each rename, from 0."""
    replace = os.replace
    numbers = itertools.count()

    def watched(source, target):
        replace(source, target)
        after_rename(next(numbers))

    with mock.patch("os.replace", watched), open_outputs(names) as writers:
        for write in writers:
            write(b"new")


def test_a_kill_at_any_step_would_mix_nothing_and_keep_the_first():
    seen = []
    write_new(lambda _: seen.append(files("[abc]")))
    assert len(seen) == RENAMES
    for state in seen:
        assert set(state.values()) == {state["a"]}
    assert files() == ALL_NEW


def test_a_single_output_takes_one_rename():
    seen = []
    write_new(lambda _: seen.append(files("a")), ["a"])
    assert seen == [{"a": "new"}]


@pytest.mark.parametrize("step", range(RENAMES))
def test_ctrl_c_waits_until_all_are_new(step):
    def interrupt(number):
        if number == step:
            signal.raise_signal(signal.SIGINT)

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        write_new(interrupt)
    assert signal.signal(signal.SIGINT, previous) is signal.default_int_handler
    assert files() == ALL_NEW


@pytest.mark.parametrize("absent", ["", "a", "b"])
@pytest.mark.parametrize("step", range(RENAMES - 1))
def test_an_exception_puts_the_old_files_back(step, absent):
    if absent:
        os.remove(absent)
    before = files()

    def interrupt(number):
        assert len(set(files("[abc]").values())) <= 1
        if number == step:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_new(interrupt)
    assert files() == before


@pytest.mark.parametrize("step", range(RENAMES))
def test_a_failing_rename_puts_the_old_files_back(step):
    before = files()
    outcomes = [mock.DEFAULT] * 2 * RENAMES
    outcomes[step] = OSError(errno.EIO, "broken")
    with (
        mock.patch("os.replace", wraps=os.replace, side_effect=outcomes),
        pytest.raises(OSError, match="broken") as caught,
    ):
        write_new(lambda _: None)
    assert caught.value.filename in NAMES
    assert files() == before


def test_hard_links_are_not_needed():
    with mock.patch("os.link", side_effect=PermissionError):
        write_new(lambda _: None)
    assert files() == ALL_NEW


SIGNALLED = """
import os, signal, time
from contextlib import nullcontext
from subword_tools.cli.process import as_a_process
from subword_tools.files.writing.outputs import open_outputs
from subword_tools.files.threads.workers import in_background

def replace(source, target, replace=os.replace):
    replace(source, target)
    os.kill(os.getpid(), signal.{name})
    time.sleep(0.02)  # so that the thread that watches for signals has its turn

def job():
    with open_outputs(["a", "b", "c"]) as writers:
        for write in writers:
            write(b"new")

os.replace = replace
with {setting}():
    {call}
"""


@pytest.mark.posix("signals")
@pytest.mark.parametrize(
    ("name", "setting", "call", "status"),
    [
        ("SIGTERM", "nullcontext", "job()", -15),
        ("SIGTERM", "as_a_process", "job()", -15),
        ("SIGTERM", "as_a_process", "in_background(job); time.sleep(20)", -15),
        ("SIGALRM", "as_a_process", "job()", -14),
    ],
)
def test_a_process_ends_only_when_all_are_new(name, setting, call, status):
    script = SIGNALLED.format(name=name, setting=setting, call=call)
    assert subprocess.run([sys.executable, "-B", "-c", script]).returncode == status
    assert files() == ALL_NEW


@pytest.mark.parametrize("others", [NAMES, NAMES[::-1]])
@pytest.mark.parametrize("step", range(RENAMES - 1))
def test_two_jobs_take_turns(step, others, monkeypatch):
    # Two processes would not share the lock that this takes.
    monkeypatch.setattr("subword_tools.files.writing.publishing.keeping_drafts", nullcontext)

    def write_others():
        with open_outputs(others) as writers:
            for write in writers:
                write(b"other")

    other = threading.Thread(target=write_others)

    def start_other(number):
        if number == step:
            other.start()
            other.join(0.1)  # which is long enough for it to finish, if nothing stops it

    write_new(start_other)
    other.join()
    assert files() == dict.fromkeys(NAMES, "other")


@pytest.mark.posix("faulthandler.register")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT"])
def test_a_handler_that_c_code_has_set_stays(name):
    script = f"""if True:
        import faulthandler, signal
        from subword_tools.files.writing.outputs import open_outputs
        faulthandler.register(signal.{name})
        with open_outputs(["a", "b"]):
            pass
        signal.raise_signal(signal.{name})"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert (done.returncode, b"most recent call first" in done.stderr) == (0, True)
