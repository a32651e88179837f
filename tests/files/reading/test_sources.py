"""A source knows its files, and no output is written over any of them."""

import io
import os
from pathlib import Path

import pytest
from support import KAMI

from subword_tools import Input, Segmenter, carry, clean, remove_bpe_file
from subword_tools.files.reading.inputs import listed_input
from subword_tools.files.writing.outputs import open_output, open_outputs
from subword_tools.files.writing.overwriting import Needed, needed_files, needed_inputs

A, B, BOTH = Path("a"), Path("b"), Path("both")


@pytest.fixture(autouse=True)
def texts(folder):
    A.write_bytes(b"kami\n")
    B.write_bytes(b"toru\n")
    BOTH.write_bytes(b"one\ntwo\n")


def contents():
    return {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}


@pytest.mark.parametrize("source", [[A, B], (A, B), Input([A, B])])
def test_every_path_is_needed_under_its_absolute_name(source):
    expected = [Needed(os.path.abspath(name), "a role") for name in "ab"]
    assert needed_files(source, "a role") == expected


@pytest.mark.parametrize("source", [None, [], ["some text"], KAMI, {"kami": 1}])
def test_what_is_in_memory_needs_no_file(source):
    assert needed_files(source, "a role") == []


def test_only_a_listed_source_uses_up_an_iterator():
    paths = iter([A, B])
    assert needed_files(paths, "a role") == []
    source = listed_input(Input(paths, encoding="latin-1"))
    assert source == Input([A, B], encoding="latin-1")
    assert needed_inputs([source]) == needed_files([A, B], "an input")


def test_listing_fetches_one_line_and_loses_none():
    lines = iter(["one", "two", "three"])
    source = listed_input(lines)
    assert lines.__length_hint__() == 2
    assert needed_inputs([source]) == []
    assert list(source.source) == ["one", "two", "three"]


@pytest.mark.parametrize("shards", [list, tuple, iter])
@pytest.mark.parametrize(
    "job",
    [
        lambda shards: remove_bpe_file(shards, B),
        lambda shards: clean([shards], [B]),
        lambda shards: clean([BOTH, shards], ["new", B]),
        lambda shards: clean([BOTH], ["new", B], along=[shards]),
        lambda shards: clean([shards], ["new"], kept_lines=B),
        lambda shards: clean([BOTH], [B], exclude=[shards]),
        lambda shards: carry([shards], B, positions=True),
        lambda shards: carry([BOTH], B, tags=shards),
    ],
)
def test_no_shard_of_any_input_is_overwritten(job, shards):
    before = contents()
    with pytest.raises(ValueError, match=r"b is (an input|a test set)"):
        job(shards([A, B]))
    assert contents() == before


def test_shards_from_an_iterator_are_still_read():
    output = io.BytesIO()
    clean([BOTH, iter([A, B])], ["new", output], exclude=[iter([A])])
    assert output.getvalue() == b"toru\n"


def test_only_the_first_output_may_replace_a_single_input():
    needed = needed_inputs([Input([A])], replaceable=True)
    with pytest.raises(ValueError, match="a is the input"), open_outputs(["new", A], needed):
        pass
    with A.open("ab") as appended, pytest.raises(ValueError, match="a is the input"):
        remove_bpe_file([A], appended)
    with open_output(A, needed) as write:
        write(b"replaced\n")
    assert A.read_bytes() == b"replaced\n"


def test_an_input_that_is_also_the_codes_is_not_replaced():
    with pytest.raises(ValueError, match="C is the codes"):
        Segmenter("C").segment_file("C", "C")
