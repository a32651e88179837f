"""No output destroys a file that the job needs, and a written file is what it should be."""

import io
import os
import random
from pathlib import Path
from unittest import mock

import click
import pytest
from support import KAMI, ROOT

from subword_tools import BpeError, Segmenter, count_words, remove_bpe_file, run_batch
from subword_tools.cli import group, overwriting
from subword_tools.files import system
from subword_tools.files.outputs import open_output

JOINT = "learn-joint-bpe-and-vocab -s 2"


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("script", "message"),
    [
        (f"{JOINT} -i a b --write-vocabulary a b", "a is an input"),
        (f"{JOINT} -i a --write-vocabulary a", "a is an input"),
        (f"{JOINT} -i a b --write-vocabulary x ./x", "two outputs"),
        (f"{JOINT} -i a b --write-vocabulary x y -o y", "two outputs"),
        ("learn-bpe -i a b -o b", "b is an input"),
        ("get-vocab -i a b -o hard", "hard is an input"),
        ("get-vocab -i a b -o soft", "soft is an input"),
        ("apply-bpe -c C -i a -o C", "C is the codes"),
        ("apply-bpe -c C -i a --vocabulary v -o v", "v is the vocabulary"),
        ("apply-bpe -c C -i b --protect a -o soft", "protected strings"),
        ("apply-bpe -c C -i a -o /dev/stdout >> a", "is an input"),
        ("apply-bpe -c C -i a >> C", "standard output is the codes"),
        ("apply-bpe -c C -i other/C --output-dir .", "is the codes"),
        ("apply-bpe -c C -i other/soft a --output-dir .", "is an input"),
        ("subword-tools stats -i a --test b -o b", "b is a test set"),
        ("subword-tools stats -i a --test b --list-oov a", "a is an input"),
        ("subword-tools export --format fastbpe -c C -o C", "C is the codes"),
    ],
)
def test_a_needed_file_is_not_written(script, message, shell):
    shell("echo kami > a; echo toru > b; echo ka@@ 1 > v; ln a hard; ln -s a soft")
    shell("mkdir other; echo x > other/C; echo y > other/soft")
    before = contents()
    assert message in shell(script, status=2).err
    assert contents() == before


def test_what_may_be_replaced(shell):
    assert shell("echo kamis > a; apply-bpe -c C -i a -o a; cat a").out == "ka@@ m@@ i@@ s\n"
    done = shell("echo xy xy | learn-bpe --continue-from C -s 7 -o C; tail -n 2 C")
    assert done.out == "to ru</w>\nx y</w>\n"


def test_the_library_refuses_too(folder):
    a, b = Path("a"), Path("b")
    a.write_text("kami\n")
    b.write_text("toru\n")
    before = contents()
    with pytest.raises(ValueError, match="is the codes"):
        Segmenter("C").segment_file(a, "C")
    with pytest.raises(ValueError, match="is an input"):
        remove_bpe_file([a, b], b)
    with pytest.raises(ValueError, match="is an input"):
        remove_bpe_file(Path().glob("[ab]"), b)
    with a.open("ab") as appended, pytest.raises(ValueError, match="is the input"):
        remove_bpe_file(a, appended)
    with pytest.raises(ValueError, match="is an input"):
        run_batch(remove_bpe_file, [a], ".")
    assert contents() == before


def test_every_option_that_names_a_file_is_checked():
    names = {
        param.name
        for name in group.subword_tools.list_commands(None)
        for param in group.load(name).params
        if isinstance(param, click.Option) and param.metavar in ("FILE", "FILE...", "CODES")
    }
    assert names == {*overwriting.READ, *overwriting.WRITTEN}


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


def test_a_long_file_starts_for_the_disk_as_it_is_written(folder):
    with (
        mock.patch("subword_tools.files.outputs._SYNC_AT_ONCE", 10),
        mock.patch.object(system, "start_syncing", wraps=system.start_syncing) as start,
        open_output("long") as write,
    ):
        for _ in range(7):
            write(b"abc\n")
    assert [call.args[1:] for call in start.call_args_list] == [(0, 12), (12, 12)]
    assert Path("long").read_bytes() == b"abc\n" * 7


def test_compressed_bytes_do_not_depend_on_the_reads(folder):
    text = (ROOT / "data/sample.pl").read_bytes() * 200
    for name, size in ("small.gz", 4000), ("large.gz", len(text)):
        with open_output(name) as write:
            for start in range(0, len(text), size):
                write(text[start : start + size])
    assert Path("small.gz").read_bytes() == Path("large.gz").read_bytes()


def test_a_damaged_zst_never_reads_as_other_text(folder):
    remove_bpe_file(ROOT / "data/sample.pl", "whole.zst")
    whole, words = Path("whole.zst").read_bytes(), count_words("whole.zst")
    refused = 0
    for bit in random.Random(1).sample(range(8 * len(whole)), 100):
        damaged = bytearray(whole)
        damaged[bit // 8] ^= 1 << bit % 8
        Path("damaged.zst").write_bytes(damaged)
        try:
            assert count_words("damaged.zst") == words
        except BpeError:
            refused += 1
    assert refused > 90
    Path("cut.zst").write_bytes(whole[:-9])
    with pytest.raises(BpeError, match="cannot decompress"):
        remove_bpe_file("cut.zst", io.BytesIO())
