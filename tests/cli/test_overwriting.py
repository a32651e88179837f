"""No command destroys a file that it needs."""

import click
import pytest
from support import contents

from subword_tools.cli import group, streams

pytestmark = pytest.mark.one_engine

JOINT = "learn-joint-bpe-and-vocab -s 2"


@pytest.mark.parametrize(
    ("script", "message"),
    [
        (f"{JOINT} -i a b --write-vocabulary a b", "a is an input"),
        (f"{JOINT} -i a --write-vocabulary a", "a is an input"),
        (f"{JOINT} -i a b --write-vocabulary x ./x", "two outputs"),
        (f"{JOINT} -i a b --write-vocabulary x y -o y", "two outputs"),
        ("learn-bpe -i a -o a", "a is an input"),
        ("learn-bpe -o a < a", "a is an input"),
        (f"{JOINT} -i a -o a --write-vocabulary x", "a is an input"),
        ("get-vocab -i a -o soft", "soft is an input"),
        ("subword-tools learn-tokenizer -i a -o a", "a is an input"),
        ("subword-tools stats -i a -o a", "a is an input"),
        ("subword-tools export --format fairseq -i v -o v", "v is an input"),
        ("subword-tools clean -i other/C b -c C --max-length 9 --output-dir .", "is the codes"),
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


def test_every_option_that_names_a_file_is_checked():
    names = {
        param.name
        for name in group.subword_tools.list_commands(None)
        for param in group.load(name).params
        if isinstance(param, click.Option) and param.metavar in ("FILE", "FILE...", "CODES")
    }
    written = {"output", "write_vocabulary", "list_oov", "plot", "kept_lines"}
    assert names - written == set(streams.READ)
