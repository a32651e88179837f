"""Batches, forks and limits: what a job holds at once, and how it can be stopped."""

import os
import signal
import subprocess
import threading
import weakref
from concurrent.futures import Future
from pathlib import Path
from unittest import mock

import pytest
from support import KAMI

from subword_tools import Vocabulary, remove_bpe_file, run_batch, weigh
from subword_tools.corpus.pools import Pool, run_each
from subword_tools.files import drafts


def test_a_batch_does_not_list_its_folder_for_each_file(folder):
    paths = [Path(f"{number}.txt") for number in range(50)]
    for path in paths:
        path.write_text("a\n")
    with mock.patch("os.listdir", side_effect=os.listdir) as listdir:
        run_batch(remove_bpe_file, paths, "out")
    assert len(os.listdir("out")) == 50
    assert listdir.call_count < 10


def test_counts_cannot_pile_up_behind_a_slow_file():
    started = []

    def submit(function, *arguments):
        started.append(Future())
        started[-1].set_result(function(*arguments))
        return started[-1]

    tasks = [(number,) for number in range(30)]
    outcomes = run_each(Pool(submit, lambda: 2, 1), lambda n, workers: n, tasks, bounded=True)
    assert max(len(started) - outcome.value for outcome in outcomes) == 4


def test_weighing_lets_go_of_each_table():

    tables = []

    def texts():
        for number in range(10):
            assert sum(table() is not None for table in tables) <= 1
            tables.append(weakref.ref(table := Vocabulary({f"w{number}": 4})))
            yield table

    assert weigh(texts(), 2) == {f"w{number}": 4 for number in range(10)}


@pytest.mark.posix("fork")
def test_a_child_forked_during_a_write_can_write(folder):
    held, release = threading.Event(), threading.Event()

    def hold_the_lock():
        with drafts._drafts_lock:
            held.set()
            release.wait()

    threading.Thread(target=hold_the_lock).start()
    held.wait()
    if not (child := os.fork()):
        try:
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.alarm(20)
            KAMI.save("copy")
        finally:
            os._exit(0)
    release.set()
    assert os.waitpid(child, 0)[1] == 0
    assert Path("copy").read_bytes() == bytes(KAMI)


def test_a_slow_glossary_in_a_batch_can_be_stopped(shell):
    shell("echo kami > a; printf 'a%.0s' {1..60} > b; echo c >> b; cp b c")
    command = "apply-bpe -c C -i a b c --output-dir out --glossaries (a|aa)+b --num-workers 2"
    with subprocess.Popen(command.split()) as process:
        try:
            shell("until [ -e out/a ]; do sleep 0.05; done; sleep 0.3")
            process.terminate()
            assert process.wait(30) == 143
        finally:
            process.kill()
    assert os.listdir("out") == ["a"]


def test_threads_fit_in_a_small_address_space(shell):
    shell("seq 300000 > t; for i in {1..8}; do cp t t$i; done")
    shell("ulimit -v 350000; get-vocab -i t? --word-regex '^.' --num-workers 8 -o v")
    assert Path("v").read_text().startswith("1 888888\n")
