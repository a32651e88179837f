"""What limits a job on many cores, measured on few: `python -m benchmarks.scaling FOLDER`.

The serial share is the CPU time that only one thread can spend at a time, over all CPU time. It is
everything but the workers' calls that release the GIL. Start-up is given apart.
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
from statistics import median
from typing import Any

import subword_tools as tools
from subword_tools.engine import kernels
from subword_tools.files import system, threads

RUNS, MANY = 3, 16
_PARALLEL = {
    kernels: "count_lines is_utf8 count_separators take_cells put_cells IdLines",
    kernels.Rewriter: "rewrite",
    kernels.WordCounts: "add_text take_known",
    kernels.IdLines: "count text",
    system: "read_at",
}


def _apply(codes: str, source: Any) -> Callable[..., object]:
    return partial(tools.Segmenter(codes).segment_file, source, os.devnull)


def _piped(path: str) -> Any:
    return subprocess.Popen(["cat", path], stdout=subprocess.PIPE).stdout


def _ids() -> Callable[..., object]:
    segmenter = tools.Segmenter("raw.codes")
    encoder = tools.Encoder(segmenter, "raw.dict", toolkit="fairseq", byte_fallback=True)
    return partial(encoder.encode_file, "raw.txt", os.devnull)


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
    parallel: list[float] = []

    def timed(function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            started = time.thread_time()
            result = function(*arguments)
            if threading.get_ident() != main_thread:
                parallel.append(time.thread_time() - started)
            return result

        return call

    main_thread, run = threading.get_ident(), JOBS[job]()
    for owner, names in _PARALLEL.items():
        for name in names.split():
            setattr(owner, name, timed(getattr(owner, name)))
    threads.usable_cores = lambda: workers
    start_up = time.process_time()
    run(workers=workers)
    cpu, peak = time.process_time() - start_up, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return {"cpu": cpu, "serial": 1 - sum(parallel) / cpu, "start": start_up, "MB": peak * 1.024e-3}


def row(job: str) -> str:
    def run(workers: int) -> dict[str, float]:
        return json.loads(subprocess.check_output([sys.executable, __file__, job, str(workers)]))

    turns = [(run(1), run(MANY)) for _ in range(RUNS)]
    many = {key: median(each[key] for _, each in turns) for key in turns[0][1]}
    cost = median(each["cpu"] / one["cpu"] for one, each in turns)
    speed_up = 1 / (cost * (many["serial"] + (1 - many["serial"]) / MANY))  # Amdahl's law
    return (
        f"| {job} | {many['serial']:.1%} | {cost:.2f} | {many['MB']:.0f} | {speed_up:.1f} "
        f"| {many['start']:.2f} |"
    )


if __name__ == "__main__":
    if len(sys.argv) == 3:
        print(json.dumps(run_once(sys.argv[1], int(sys.argv[2]))))
    else:
        os.chdir(sys.argv[1])
        print("| job | serial share | CPU ÷ one thread's | peak MB | speed-up | start-up, s |")
        print("|" + " --- |" * 6)
        for name in JOBS:
            print(row(name), flush=True)
