"""Estimates the speed-up on many cores from a run on few: `python -m benchmarks.scaling FOLDER`.

The estimate rests on the serial share: the part of all CPU time that only one thread can spend at a
time. All CPU time counts as serial, except what worker threads spend in calls that release the GIL.
Start-up is left out of the share, and has a column of its own.
"""

import json
import os
import resource
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import subword_tools as tools
from subword_tools.engine import kernels
from subword_tools.files import system
from subword_tools.files.threads import workers as worker_threads

RUNS = 3
MANY = 16  # the number of cores that the estimate is for
# The names of the calls that release the GIL, by the module or class that has them.
_PARALLEL = {
    kernels: "count_lines is_utf8 count_separators take_cells put_cells IdLines",
    kernels.Rewriter: "rewrite",
    kernels.WordCounts: "tally_text",
    kernels.IdLines: "count text",
    system: "read_at",
}


def _apply(codes: str, source: Any) -> Callable[..., object]:
    return partial(tools.Segmenter(codes).segment_file, source, os.devnull)


def _piped(path: str) -> Any:
    """Return a pipe from which the file's content can be read."""
    return subprocess.Popen(["cat", path], stdout=subprocess.PIPE).stdout


def _ids() -> Callable[..., object]:
    encoder = tools.Encoder.load("raw.tokenizer")
    return partial(encoder.encode_file, "raw.txt", os.devnull)


# Each function sets its job up, and returns the call to measure, which takes `workers`.
JOBS: dict[str, Callable[[], Callable[..., object]]] = {
    "apply": lambda: _apply("mixed.codes", "mixed.txt"),
    "count": lambda: partial(tools.count_words, "mixed.txt"),
    "apply, from a pipe": lambda: _apply("mixed.codes", _piped("mixed.txt")),
    "count, from a pipe": lambda: partial(tools.count_words, _piped("mixed.txt")),
    "apply, raw text": lambda: _apply("raw.codes", "raw.txt"),
    "ids": _ids,
    "apply --columns": lambda: _apply("mixed.codes", tools.Input("pairs.txt", columns=[1, 2])),
}


def run_once(job: str, workers: int) -> dict[str, float]:
    """Run the job in this process. Return its CPU time, serial share, start-up time and memory."""
    main_thread = threading.get_ident()
    parallel_seconds: list[float] = []

    def timed(function: Callable[..., Any]) -> Callable[..., Any]:
        """Wrap the function so that the CPU time that workers spend in it is recorded."""

        def call(*arguments: Any) -> Any:
            started = time.thread_time()
            result = function(*arguments)
            if threading.get_ident() != main_thread:
                parallel_seconds.append(time.thread_time() - started)
            return result

        return call

    run = JOBS[job]()
    for owner, names in _PARALLEL.items():
        for name in names.split():
            setattr(owner, name, timed(getattr(owner, name)))
    worker_threads.usable_cores = lambda: workers  # or they would be capped at the real cores
    start_up = time.process_time()
    run(workers=workers)
    cpu = time.process_time() - start_up
    peak_bytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024  # Linux gives KiB
    return {
        "cpu": cpu,
        "serial": 1 - sum(parallel_seconds) / cpu,
        "start": start_up,
        "MB": peak_bytes / 1e6,
    }


def run_in_new_process(job: str, workers: int) -> dict[str, float]:
    """Return the figures of `run_once` from a new process, which has empty caches."""
    return json.loads(subprocess.check_output([sys.executable, __file__, job, str(workers)]))


def row(job: str) -> str:
    """Measure the job with one worker and with many, and return its row of the table."""
    runs = []
    cpu_ratios = []
    for _ in range(RUNS):
        with_one = run_in_new_process(job, 1)
        with_many = run_in_new_process(job, MANY)
        runs.append(with_many)
        cpu_ratios.append(with_many["cpu"] / with_one["cpu"])
    serial = median(run["serial"] for run in runs)
    megabytes = median(run["MB"] for run in runs)
    start_up = median(run["start"] for run in runs)
    cpu_ratio = median(cpu_ratios)
    # Amdahl's law, corrected for the extra CPU time that many workers use.
    relative_time = cpu_ratio * (serial + (1 - serial) / MANY)
    speed_up = 1 / relative_time
    return (
        f"| {job} | {serial:.1%} | {cpu_ratio:.2f} | {megabytes:.0f} | {speed_up:.1f} "
        f"| {start_up:.2f} |"
    )


if __name__ == "__main__":
    if len(sys.argv) == 3:  # started by `run_in_new_process`
        print(json.dumps(run_once(job=sys.argv[1], workers=int(sys.argv[2]))))
    else:
        from benchmarks.measure import Bench

        folder = Path(sys.argv[1]).resolve()
        Bench(folder, tiny=False).provide("mixed.codes raw.codes raw.tokenizer pairs.txt")
        os.chdir(folder)
        print("| job | serial share | CPU ÷ one thread's | peak MB | speed-up | start-up, s |")
        print("| --- | --- | --- | --- | --- | --- |")
        for name in JOBS:
            print(row(name), flush=True)
