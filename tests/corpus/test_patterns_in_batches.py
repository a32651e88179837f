"""A user's patterns run on the thread that started a batch, whatever wraps the job."""

import threading
from pathlib import Path
from unittest import mock

import pytest
from support import KAMI

from subword_tools import BpeError, Input, Segmenter, count_each, count_words, run_batch
from subword_tools.files.driver import rewrite_file
from subword_tools.files.reading.word_regex import WordRegex
from subword_tools.segment.pipeline import Pipeline

NAMES = ["a", "b", "c"]


@pytest.fixture(autouse=True)
def texts_and_threads(folder):
    for name in NAMES:
        Path(name).write_bytes(b"kamis42 toru\n" * 3)
    with (
        mock.patch("subword_tools.corpus.pools.usable_workers", return_value=3),
        mock.patch("subword_tools.files.reading.blocks.BLOCK_SIZE", 8),
        mock.patch("subword_tools.files.threads.workers._SMALL_BLOCK", 4),
    ):
        yield


def threads_that_call(monkeypatch, owner, method):
    """Return a set that gains each thread on which the method runs."""
    seen = set()
    original = getattr(owner, method)

    def spy(*arguments, **options):
        seen.add(threading.current_thread())
        return original(*arguments, **options)

    monkeypatch.setattr(owner, method, spy)
    return seen


def job_with_pattern(rewrite):
    return lambda source, output, workers: rewrite_file(
        source, output, rewrite, workers, runs_patterns=True
    )


def test_glossaries_behind_a_lambda(monkeypatch):
    seen = threads_that_call(monkeypatch, Pipeline, "run")
    segmenter = Segmenter(KAMI, glossaries=[r"\d+"])
    started = []

    def segment(source, output, workers):
        started.append(source)
        segmenter.segment_file(source, output, workers=workers)

    run_batch(lambda *files, workers: segment(*files, workers), NAMES, "out")
    assert seen == {threading.current_thread()}
    assert sorted(started) == NAMES
    for name in NAMES:
        assert Path("out", name).read_text() == segmenter.segment(Path(name).read_text())


def test_work_without_patterns_stays_off_the_calling_thread(monkeypatch):
    seen = threads_that_call(monkeypatch, Pipeline, "run")
    run_batch(Segmenter(KAMI).segment_file, NAMES, "out")
    assert seen
    assert threading.current_thread() not in seen


@pytest.mark.parametrize(
    "job",
    [
        lambda source, output, workers: Segmenter(KAMI).segment_file(source, output),
        lambda source, output, workers: count_words(source).save(output),
    ],
)
def test_a_word_regex(job, monkeypatch):
    seen = threads_that_call(monkeypatch, WordRegex, "_rewrite_list")
    results = run_batch(job, [Input(name, word_regex="[a-z]+") for name in NAMES], "out")
    assert [result["status"] for result in results] == ["written"] * 3
    assert seen == {threading.current_thread()}


def test_counting_leaves_no_file_waiting_for_the_calling_thread():
    reads = []
    sources = [Input(name, word_regex="[a-z]+", progress=reads.append) for name in NAMES]
    with mock.patch("subword_tools.corpus.pools.CallingThread", side_effect=AssertionError):
        counts = count_each(sources)
        assert dict(next(counts)) == {"kamis": 3, "toru": 3}
    assert sum(reads) == Path("a").stat().st_size


def test_an_error_in_a_pattern_fails_only_its_file():
    def rewrite(block):
        if block.name == "b":
            raise BpeError("b is bad")
        return block.data

    results = run_batch(job_with_pattern(rewrite), NAMES, "out")
    assert [result["status"] for result in results] == ["written", "failed", "written"]
    assert str(results[1]["error"]) == "b is bad"


def test_ctrl_c_in_a_pattern_ends_every_job():
    def rewrite(block):
        raise KeyboardInterrupt

    before = set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt):
        run_batch(job_with_pattern(rewrite), NAMES, "out")
    for thread in set(threading.enumerate()) - before:
        thread.join(30)
        assert not thread.is_alive()
    assert list(Path("out").iterdir()) == []
