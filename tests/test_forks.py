"""A forked child inherits no lock that another thread held."""

import os
import signal
import sys
import threading
import types
from importlib import import_module
from pathlib import Path

import pytest

from subword_tools import forks
from subword_tools.caching import cached_attribute

pytestmark = [
    pytest.mark.one_engine,
    pytest.mark.posix("fork"),
    pytest.mark.filterwarnings("ignore::DeprecationWarning"),  # of forking beside threads
]


def is_true_in_a_child(call):
    if not (child := os.fork()):
        status = 1
        try:
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.alarm(20)
            status = 0 if call() else 1
        finally:
            os._exit(status)
    return os.waitpid(child, 0)[1] == 0


def test_a_child_works_out_an_attribute_that_another_thread_began():
    began = threading.Event()
    release = threading.Event()

    class Slow:
        @cached_attribute
        def process(self):
            if not began.is_set():
                began.set()
                release.wait()
            return os.getpid()

    slow = Slow()
    thread = threading.Thread(target=lambda: slow.process)
    thread.start()
    began.wait()
    succeeded = is_true_in_a_child(lambda: slow.process == os.getpid())
    release.set()
    thread.join()
    assert succeeded
    assert vars(slow) == {"process": os.getpid()}


def test_a_fork_waits_for_another_threads_import(folder, monkeypatch):
    events = types.SimpleNamespace(began=threading.Event(), release=threading.Event())
    monkeypatch.setitem(sys.modules, "events", events)
    Path("slow.py").write_text("import events\nevents.began.set()\nevents.release.wait()\nok = 1\n")
    monkeypatch.syspath_prepend(os.getcwd())
    # The import goes on only once the fork waits for it.
    monkeypatch.setattr(forks, "time", types.SimpleNamespace(sleep=lambda _: events.release.set()))

    def use():
        with forks.importing():
            return import_module("slow").ok

    thread = threading.Thread(target=use)
    thread.start()
    events.began.wait()
    succeeded = is_true_in_a_child(use)
    events.release.set()
    thread.join()
    del sys.modules["slow"]
    assert succeeded
