"""What differs from one system to another, tested with no shell so that it also runs on Windows."""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

WINDOWS = sys.platform == "win32"
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
pytestmark = [pytest.mark.usefixtures("folder"), pytest.mark.one_engine]


def run(*command, text=b""):
    done = subprocess.run([shutil.which(command[0]), *command[1:]], input=text, capture_output=True)
    return done.returncode, done.stdout, done.stderr.decode()


def drafts():
    return [*Path().glob(".*.partial")]


def start_writing(**options):
    process = subprocess.Popen(
        [shutil.which("apply-bpe"), "-c", "C", "-o", "out"], **PIPES, **options
    )
    while not drafts():
        assert process.poll() is None
        time.sleep(0.02)
    return process


def test_streams_and_files_are_binary():
    text, pieces = "kamis\r\n\x1aż\n".encode(), "ka@@ m@@ i@@ s\r\n\x1a@@ ż\n".encode()
    assert run("apply-bpe", "-c", "C", text=text) == (0, pieces, "")
    Path("a ż").mkdir()
    Path(path := os.path.join("a ż", "山.txt")).write_bytes(text)
    assert run("apply-bpe", "-c", "C", "-i", path, "-o", path) == (0, b"", "")
    assert Path(path).read_bytes() == pieces
    assert run("apply-bpe", "-c", "C", "-i", path, "-o", os.devnull)[0] == 0


def test_a_failed_run_keeps_the_old_file():
    Path("out").write_bytes(b"old")
    assert run("apply-bpe", "-c", "C", "-o", "out", text=b"kami\n\xff")[0] == 1
    assert (Path("out").read_bytes(), drafts()) == (b"old", [])


def test_only_the_draft_of_a_dead_run_is_removed():
    with start_writing() as process:
        first = drafts()
        time.sleep(0.1)  # for its lock
        assert run("apply-bpe", "-c", "C", "-o", "out")[0] == 0
        assert drafts() == first
        process.kill()
        process.communicate()  # Windows has a launcher in between, and the pipes outlast that
    assert drafts() == first
    assert run("apply-bpe", "-c", "C", "-o", "out")[0] == 0
    assert drafts() == []


def test_ctrl_c_leaves_nothing():
    """The signal comes from within, as Windows can send it only to a whole console."""
    script = """if True:
        import glob, signal, sys, threading, time
        from subword_tools.cli import apply_bpe
        def interrupt():
            while not glob.glob(".*.partial"):
                time.sleep(0.02)
            signal.raise_signal(signal.SIGINT)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Thread(target=interrupt, daemon=True).start()
        apply_bpe()"""
    with subprocess.Popen(
        [sys.executable, "-c", script, "-c", "C", "-o", "out"], **PIPES
    ) as process:
        assert process.wait() == (130 if sys.platform == "win32" else -signal.SIGINT)
        assert process.stderr.read() == b""
    assert os.listdir() == ["C"]


def test_a_closed_pipe_ends_it_quietly():
    Path("text").write_bytes(b"kami toru\n" * 200000)
    with subprocess.Popen([shutil.which("apply-bpe"), "-c", "C", "-i", "text"], **PIPES) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(), process.stderr.read()) == (141, b"")


@pytest.mark.parametrize("arguments", [["-c", "saved"], ["-c", "C", "-i", "saved"]])
def test_what_powershell_saves_is_named(arguments):
    Path("saved").write_text(Path("C").read_text(), "utf-16", newline="\r\n")
    status, _, message = run("apply-bpe", *arguments)
    assert (status, "PowerShell's >" in message, " -o " in message) == (1, True, True)


def test_the_launchers_start():
    assert run("subword-tools", "stand-in", "s")[0] == 0
    assert run("subword-tools", "stand-in", "--fastbpe", "f")[0] == 0
    expected, ending = (0, b"ka@@ m@@ i@@ s\n", ""), ".cmd" * WINDOWS
    for command in [
        [os.path.abspath(f"s/bin/subword-nmt{ending}"), "apply-bpe", "-c", "C"],
        [sys.executable, "s/apply_bpe.py", "-c", "C"],
        [os.path.abspath(f"f/fast{ending}"), "applybpe_stream", "C"],
    ]:
        assert run(*command, text=b"kamis\n") == expected
        assert run(*command[:-1], "absent")[0] == 1


@pytest.mark.skipif(not WINDOWS, reason="elsewhere, the shell expands wildcards")
def test_wildcards_name_files():
    Path("a.txt").write_text("b a")
    Path("b.txt").write_text("a")
    assert run("get-vocab", "-i", "*.txt") == (0, b"a 2\nb 1\n", "")


@pytest.mark.skipif(not hasattr(sys, "_is_gil_enabled"), reason="this Python always has the GIL")
def test_the_engine_leaves_the_gil_as_it_was():
    script = "import sys; was = sys._is_gil_enabled(); import subword_tools.engine._native; "
    assert run(sys.executable, "-c", script + "sys.exit(sys._is_gil_enabled() != was)")[0] == 0
