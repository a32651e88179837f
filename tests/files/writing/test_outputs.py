"""How a finished file takes the place of the old one."""

import io
import os
import signal
import threading
from pathlib import Path
from unittest import mock

import pytest
from support import KAMI

from subword_tools.files.writing import drafts
from subword_tools.files.writing.outputs import Output, open_output, open_outputs

pytestmark = pytest.mark.one_engine


@pytest.mark.skipif(
    not hasattr(os, "getuid") or os.getuid() != 0, reason="only root can give a file away"
)
def test_a_replaced_file_keeps_its_owner_and_group(shell):
    script = "echo a > f; chown 12:34 f; chmod 640 f; remove-bpe -i f -o f; stat -c '%u %g %a' f"
    assert shell(script).out == "12 34 640\n"


def test_a_file_is_on_disk_before_it_replaces_another(folder):
    seen = []

    def note(descriptor):
        seen.append((os.fstat(descriptor).st_size, Path("C").stat().st_size))

    old_size = Path("C").stat().st_size
    with mock.patch("os.fsync", note):
        KAMI[:1].save("C")
    assert seen == [(len(bytes(KAMI[:1])), old_size)]


def test_a_failure_to_reach_the_disk_keeps_the_old_file(folder):
    old = Path("C").read_bytes()
    before = sorted(os.listdir())
    with (
        mock.patch("os.fsync", side_effect=OSError(5, "Input/output error")),
        pytest.raises(OSError, match="Input/output error: 'C'"),
    ):
        KAMI[:1].save("C")
    assert Path("C").read_bytes() == old
    assert sorted(os.listdir()) == before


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


def test_a_stream_that_stops_short_gets_every_byte():
    class Slow(io.BytesIO):
        def write(self, data):
            return super().write(data[:2])

    stream = Slow()
    with open_output(stream) as write:
        write(b"kami to")
    assert stream.getvalue() == b"kami to"


def test_no_output_appears_unless_the_last_is_finished(folder):
    with (
        mock.patch.object(Output, "finish", side_effect=[None, OSError("full")]),
        pytest.raises(OSError, match="full"),
        open_outputs(["a", "b"]),
    ):
        pass
    assert os.listdir() == ["C"]


@pytest.mark.parametrize("name", ["missing/", "missing/out"])
def test_a_missing_folder_is_reported_under_the_given_name(name, folder):
    with pytest.raises(FileNotFoundError) as caught:
        KAMI.save(name)
    assert caught.value.filename == name
    assert os.listdir() == ["C"]


def test_a_read_only_file_is_not_replaced(folder):
    with mock.patch("os.access", return_value=False), pytest.raises(PermissionError):
        KAMI[:1].save("C")
    assert Path("C").read_bytes() == bytes(KAMI)


@pytest.mark.posix("symbolic links for every user")
def test_writing_through_a_link_keeps_the_link_and_the_mode(folder):
    os.symlink("C", "link")
    os.chmod("C", 0o640)
    KAMI[:1].save("link")
    assert Path("link").is_symlink()
    assert Path("C").read_bytes() == bytes(KAMI[:1])
    assert os.stat("C").st_mode & 0o777 == 0o640
