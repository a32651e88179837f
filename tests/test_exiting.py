"""The library works, and crashes nothing, while Python exits."""

import subprocess
import sys

import pytest

SET_UP = """
import atexit, itertools, threading, time
from subword_tools import *
encoder = Encoder(Segmenter("C"), ["kami 2", "toru 1"], toolkit="fairseq")
with_patterns = Segmenter("C", glossaries=["[0-9]+"])
numbers = itertools.count()
"""


def run(script):
    done = subprocess.run([sys.executable, "-c", SET_UP + script], capture_output=True, text=True)
    return done.returncode, done.stdout, done.stderr


@pytest.mark.parametrize(
    "call",
    [
        "encoder.encode('kami toru ' * 1000)",
        "encoder.decode(time.sleep(0) or 4 for _ in range(1000))",
        "with_patterns.segment(' '.join(f'kami{next(numbers)}' for _ in range(2000)))",
        "count_words(['kami toru'] * 5000)",
    ],
)
def test_a_daemon_thread_may_be_at_work(call, folder):
    script = f"""
def work():
    while True:
        {call}
{call}
for _ in range(3):
    threading.Thread(target=work, daemon=True).start()
time.sleep(0.1)"""
    assert run(script) == (0, "", "")


@pytest.mark.parametrize("before", ["", "work()"])
@pytest.mark.parametrize(
    "start",
    [
        "atexit.register(work)",
        "threading.Thread(target=lambda: (threading.main_thread().join(), work())).start()",
    ],
)
def test_threaded_calls_work_after_the_main_thread(before, start, folder):
    script = f"""
def work():
    lines = ["kami toru"] * 9000
    offsets = encoder.encode_batch(lines, workers=2)[1]
    results = run_batch(encoder.encode_file, ["a", "b"], "out", workers=2)
    print(len(offsets), len(learn(count_words(lines), 2)), results[1]["status"])
{before}
{start}"""
    for name in "ab":
        (folder / name).write_text("kami\n")
    assert run(script) == (0, "9001 2 written\n" * (2 if before else 1), "")
