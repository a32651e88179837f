"""Whatever goes wrong: the right status, one line at most, the old output, no temporary file."""

import os
import signal
import stat
import subprocess
import time

import pytest
from support import KAMI, tiny_blocks

from subword_tools import Segmenter

COMMANDS = [
    "apply-bpe -c C",
    "remove-bpe",
    "get-vocab",
    "learn-bpe -s 400",
    "learn-joint-bpe-and-vocab -s 400 --write-vocabulary v",
]


@pytest.fixture
def old_output(folder):
    """Gives a check that the output `o` is as it was, and that nothing else was left."""
    (folder / "o").write_text("old")
    (folder / "f").write_text("".join(f"{n}\n" for n in range(20000)))
    return lambda: (folder / "o").read_text() == "old" and set(os.listdir()) == {"C", "f", "o"}


@pytest.fixture
def interruptible():
    """A shell starts a background job with SIGINT ignored, and our commands would inherit that."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def drafts():
    return [name for name in os.listdir() if name.startswith(".o.")]


def start_writing(command):
    """The command, with its output begun and its input still open."""
    before = drafts()
    arguments = [*command.split(), "-i", "-", "-o", "o"]
    process = subprocess.Popen(arguments, stdin=subprocess.PIPE, stderr=subprocess.PIPE)
    while set(drafts()) <= set(before):
        assert process.poll() is None
        time.sleep(0.005)
    return process


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.posix("signals for one process")
@pytest.mark.one_engine
def test_signals(command, number, old_output, interruptible):
    with start_writing(command) as process:
        process.stdin.write(b"kami toru\n" * 50000)
        process.send_signal(number)
        assert (process.wait(30), process.stderr.read()) == (-number, b"")
    assert old_output()


@pytest.mark.one_engine
def test_the_next_run_removes_the_draft_of_a_killed_one_only(shell, folder):
    with start_writing(COMMANDS[0]) as living, start_writing(COMMANDS[0]) as killed:
        killed.kill()
        killed.wait()
        assert len(drafts()) == 2
        shell("echo toru | apply-bpe -c C -o o")
        assert len(drafts()) == 1
        living.communicate(b"kami\n")
    assert ((folder / "o").read_text(), drafts()) == ("kami\n", [])


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("ulimit -f 1; {} -i f -o o", "o: File too large"),
        ("{} -i f -o /dev/full", "/dev/full: No space"),
        ("{} -i f -o nowhere/o", "nowhere/o: No such file"),
        ("{} -i f -o nowhere/", "nowhere/: No such file"),
        ("{} -i f -o .", ".: Is a directory"),
        ("{} -i . -o o", ".: Is a directory"),
        ("{} -i - -o o <&-", "<stdin>: the stream is closed"),
        ("printf '\\xff' >> f; {} -i f -o o", "f:20001: "),
    ],
)
@pytest.mark.one_engine
def test_failures(command, script, message, shell, old_output):
    done = shell(script.format(command), status=1)
    assert done.err.startswith(message)
    assert done.err.count("\n") == 1
    assert old_output()


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.one_engine
def test_closed_pipe(command, old_output):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*command.split(), "-i", "f"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")
    assert old_output()


@pytest.mark.skipif("asan" in os.environ.get("LD_PRELOAD", ""), reason="it reserves terabytes")
def test_out_of_memory(shell, old_output):
    script = "seq 99999999 | (ulimit -v 300000; learn-bpe -o o); exit ${PIPESTATUS[1]}"
    assert shell(script, status=1).err.startswith("out of memory")
    assert old_output()


@pytest.mark.one_engine
def test_links_pipes_and_descriptors_stay_what_they_are(shell):
    script = """ln -s real link; mkfifo pipe; echo kami > f
    apply-bpe -c C -i f -o link; test -L link && cat real
    apply-bpe -c C -i f -o pipe & cat pipe; test -p pipe || echo replaced
    echo first > log; apply-bpe -c C -i f -o /dev/stdout >> log; cat log"""
    assert shell(script).out == "kami\nkami\nfirst\nkami\n"


@pytest.mark.one_engine
def test_permissions_and_long_names(shell):
    long = "ż" * 127
    shell(f"umask 027; touch old; chmod 604 old; get-vocab -o old; get-vocab -o {long}")
    assert [stat.S_IMODE(os.stat(name).st_mode) for name in ("old", long)] == [0o604, 0o640]


@pytest.mark.posix("non-blocking pipes")
@pytest.mark.one_engine
def test_a_pause_in_a_non_blocking_input_is_not_its_end(folder):
    reader, writer = os.pipe()
    os.set_blocking(reader, False)
    with subprocess.Popen(COMMANDS[0].split(), stdin=reader, stdout=subprocess.PIPE) as process:
        for _ in range(20):
            os.write(writer, b"kami\n")
            assert process.stdout.readline() == b"kami\n"
        os.close(writer)
    os.close(reader)


def test_the_library_leaves_no_draft_when_interrupted(old_output):
    def lines():
        yield from ["kami toru"] * 50
        raise KeyboardInterrupt

    with tiny_blocks(20), pytest.raises(KeyboardInterrupt):
        Segmenter(KAMI).segment_file(lines(), "o")
    assert old_output()
