"""Helpers for the tests of the tokenizer file."""

import io
import re
from pathlib import Path
from unittest import mock

import pytest
from support import SAMPLES

from subword_tools import learn_tokenizer
from subword_tools.cli.group import run_command, subword_tools

TAGS = ["<2de>", "<2pl>"]
ENGLISH, POLISH = (Path(name).read_text("utf-8").splitlines() for name in SAMPLES)
AWKWARD_LINES = [
    "<2de> The RIVER, in 2018:  Zażółć\t山😀 a@@ b</w> <unk> <0x41> <C> e\u0301 ",
    "",
    " kami toru12 torus <2pl>x McDonald's",
]


def learn_with_separator(*arguments, **options):
    """Learn a tokenizer whose pieces are marked with `@@`."""
    if "continue_from" not in options:
        options.setdefault("separator", "@@")
    return learn_tokenizer(*arguments, **options)


def least_size(**options):
    """Return the least size for these options, as the error for too small a size gives it."""
    with pytest.raises(ValueError, match="at least") as error:
        learn_with_separator([["a"]], size=1, **options)
    return int(re.search(r"at least (\d+)", str(error.value))[1])


def small_tokenizer(room=60):
    """Return the encoder of a tokenizer with tags and folded case."""
    options = {"protect": TAGS, "fold_case": True}
    return learn_with_separator([ENGLISH, POLISH], least_size(**options) + room, **options)


def bytes_of(encoder):
    """Return the file that the encoder saves."""
    file = io.BytesIO()
    encoder.save(file)
    return file.getvalue()


def ids_of(encoder, lines=AWKWARD_LINES):
    return [encoder.encode(line) for line in lines]


def run(arguments):
    """Run `subword-tools` in this process, where a usage error is an `ArgumentError`."""
    with mock.patch("sys.argv", ["subword-tools", *arguments.split()]):
        run_command(subword_tools, "subword-tools")


def portable_tokenizer(tags=TAGS, size=500, **options):
    """Return the encoder of a small tokenizer of the default kind."""
    return learn_tokenizer([ENGLISH, POLISH], size, protect=tags or None, **options)
