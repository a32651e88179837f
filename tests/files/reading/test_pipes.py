"""Reading several pipes that one program feeds."""

import gzip
import io
import os
import subprocess
import sys
import threading
from contextlib import ExitStack
from pathlib import Path

import pytest

from subword_tools import BpeError, carry, clean
from subword_tools.files.reading import pipes

pytestmark = [
    pytest.mark.one_engine,
    pytest.mark.usefixtures("folder"),
    pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such pipes"),
]

LONG = b"long@@ " * 300 + b"word\n"


def feed(lines, count):
    """Start a thread that opens the named pipes in order, and writes each one's line in turn."""

    def write():
        with ExitStack() as stack:
            files = [
                stack.enter_context((gzip.open if name.endswith(".gz") else open)(name, "wb"))
                for name in lines
            ]
            for _ in range(count):
                for file, line in zip(files, lines.values(), strict=True):
                    file.write(line)

    for name in lines:
        os.mkfifo(name)
    threading.Thread(target=write, daemon=True).start()


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("short", ["t", "t.gz"])
def test_clean_reads_pipes_in_any_order_whatever_their_lines(order, short):
    feed(dict([("s", LONG), (short, b"x\n")][::order]), 5000)
    clean(["s", short][::order][::-1], ["a", "b"][::order][::-1])
    assert Path("a").read_bytes() == LONG * 5000
    assert Path("b").read_bytes() == b"x\n" * 5000


def test_carry_reads_two_pipes():
    feed({"tags": b"N\n", "pieces": LONG}, 1500)
    carry(["pieces"], "out", tags="tags")
    assert Path("out").read_text().split() == ["N"] * 301 * 1500


def test_pipes_may_be_open_already():
    program = (
        "import os\nfor _ in range(5000): os.write(1, b'a' * 500 + b'\\n'); os.write(2, b'b\\n')"
    )
    both = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program], **both) as child:
        assert clean([child.stderr, child.stdout], ["a", "b"])["kept"] == 5000


def test_unequal_pipes_are_counted_in_step(monkeypatch):
    monkeypatch.setattr(pipes, "MAX_AHEAD", 1 << 20)
    Path("short").write_text("x\n")
    feed({"s": LONG, "t": LONG}, 3000)
    with pytest.raises(BpeError, match="short has 1, s has 3000, t has 3000$"):
        clean(["short", "s", "t"], [io.BytesIO() for _ in range(3)])


def test_a_pipe_stores_no_more_than_its_limit(monkeypatch):
    monkeypatch.setattr(pipes, "MAX_AHEAD", 1000)
    with ExitStack() as stack:
        ends = [os.pipe(), os.pipe()]
        readers = [stack.enter_context(open(end, "rb")) for end, _ in ends]
        fast, slow = (stack.enter_context(open(end, "wb", 0)) for _, end in ends)
        inputs = stack.enter_context(pipes.sharing_waits(readers))
        for _ in range(4):
            fast.write(b"a" * 500)
            slow.write(b"b")
            assert inputs[1].source.read(1) == b"b"
        assert len(inputs[0].source.raw.stored) == 1000
