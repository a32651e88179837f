"""What a batch reports, what it holds at once, and how it can be stopped."""

import os
import subprocess
from concurrent.futures import Future
from pathlib import Path
from unittest import mock

import pytest
from support import KAMI, warnings_of

import subword_tools
from subword_tools import Input, Segmenter, count_each, remove_bpe_file, run_batch
from subword_tools.corpus.pools import attempt, start_ahead
from subword_tools.errors import warn


def test_a_batch_reports_each_file(folder):
    Path("good").write_text("kamis\n")
    Path("bad").write_bytes(b"\xff")
    job, seen = Segmenter(KAMI).segment_file, []
    results = subword_tools.run_batch(job, ["bad", Path("good")], "out", on_result=seen.append)
    assert [(r["input"], r["output"], r["status"]) for r in results] == [
        ("bad", str(Path("out/bad")), "failed"),
        ("good", str(Path("out/good")), "written"),
    ]
    assert (seen, "bad:1" in str(results[0]["error"])) == (results, True)
    assert Path("out/good").read_text() == "ka@@ m@@ i@@ s\n"
    mended = [Input("bad", errors="replace"), "good"]
    results = subword_tools.run_batch(job, mended, "out", skip_existing=True)
    assert [result["status"] for result in results] == ["written", "skipped"]


def test_a_batch_does_not_list_its_folder_for_each_file(folder):
    paths = [Path(f"{number}.txt") for number in range(50)]
    for path in paths:
        path.write_text("a\n")
    with mock.patch("os.listdir", side_effect=os.listdir) as listdir:
        run_batch(remove_bpe_file, paths, "out")
    assert len(list(Path("out").glob("*.txt"))) == 50
    assert listdir.call_count < 10


def test_counts_cannot_pile_up_behind_a_slow_file():
    started = []

    def start(number):
        started.append(Future())
        started[-1].set_result(attempt(lambda n, workers: n, 1, number))
        return started[-1]

    tasks = [(number,) for number in range(30)]
    outcomes = (futures[0].result() for futures in start_ahead(start, tasks, lambda: 2, True))
    assert max(len(started) - outcome.value for outcome in outcomes) == 4


def test_a_slow_glossary_in_a_batch_can_be_stopped(shell):
    shell("echo kami > a; printf 'a%.0s' {1..60} > b; echo c >> b; cp b c")
    command = "apply-bpe -c C -i a b c --output-dir out --glossaries (a|aa)+b --num-workers 2"
    with subprocess.Popen(command.split()) as process:
        try:
            shell("until [ -e out/.b.*.partial ]; do sleep 0.05; done; sleep 0.3")
            process.terminate()
            assert process.wait(30) == -15
        finally:
            process.kill()
    assert set(os.listdir("out")) <= {"a", ".subword-tools"}  # `a` may not have had its turn


@pytest.mark.one_engine
def test_threads_fit_in_a_small_address_space(shell):
    shell("seq 300000 > t; for i in {1..8}; do cp t t$i; done")
    shell("ulimit -v 350000; get-vocab -i t? --word-regex '^.' --num-workers 8 -o v")
    assert Path("v").read_text().startswith("1 888888\n")


@pytest.mark.one_engine
@pytest.mark.parametrize("options", [{"table": True}, {"counts_first": True}])
@pytest.mark.parametrize("files", [1, 2])
def test_each_file_is_counted_with_the_options(options, files):
    expected = {"3": 5} if "table" in options else {"5": 3}
    assert list(count_each([["3 5"]] * files, **options)) == [expected] * files


@pytest.mark.one_engine
def test_a_missing_file_fails_before_any_is_counted(folder):
    with pytest.raises(FileNotFoundError):
        next(count_each(["C", "missing"]))


@pytest.mark.parametrize(("names", "each"), [("a", 3), ("ab", 2), ("abcd", 1)])
@pytest.mark.one_engine
def test_files_share_the_workers_and_a_failed_one_still_warns(names, each, folder):
    def job(source, output, workers):
        warn(f"{source} has {workers}")
        raise ValueError

    with mock.patch("subword_tools.corpus.pools.usable_workers", lambda wanted: wanted):
        messages = warnings_of(lambda: run_batch(job, list(names), "out", workers=3))
    assert messages == [f"{name} has {each}" for name in names]
