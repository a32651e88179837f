"""No library call destroys a file that it needs."""

import os
from functools import partial
from pathlib import Path

import pytest
from support import CODES, contents, saved

from subword_tools import Encoder, Input, Segmenter, carry, clean, remove_bpe_file, run_batch

pytestmark = pytest.mark.one_engine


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


@pytest.fixture
def files(folder):
    """Write a file for each part that one can play. The text is also valid ids and tags."""
    for name in "a", "b", "test":
        saved(name, "4\n")
    saved("vocabulary", "ka@@ 1\n")
    saved("protected", "kami\n")
    saved("ids", "kami 1\n")


def segmenter():
    return Segmenter("C", vocabulary="vocabulary", protect="protected")


def encoder():
    return Encoder(segmenter(), "ids", toolkit="fairseq")


SEGMENTERS_FILES = ["C", "vocabulary", "protected"]
BOTH = [Path("a"), Path("b")]
# Each call writes to `out`, and needs the files that are listed beside it.
WRITERS = {
    "segment_file": (
        lambda out: segmenter().segment_file(BOTH, out),
        [*SEGMENTERS_FILES, "a", "b"],
    ),
    "remove_bpe_file": (lambda out: remove_bpe_file(BOTH, out), ["a", "b"]),
    "encode_file": (lambda out: encoder().encode_file(BOTH, out), [*SEGMENTERS_FILES, "ids", "b"]),
    "decode_file": (lambda out: encoder().decode_file(BOTH, out), [*SEGMENTERS_FILES, "ids", "b"]),
    "clean": (
        lambda out: clean(
            ["a"],
            [out, "other"],
            along=["b"],
            exclude=["test"],
            segmenter=segmenter(),
            max_length=9,
        ),
        [*SEGMENTERS_FILES, "a", "b", "test"],
    ),
    "kept_lines": (
        lambda out: clean(
            ["a"], ["other"], exclude=["test"], segmenter=segmenter(), max_length=9, kept_lines=out
        ),
        [*SEGMENTERS_FILES, "a", "test"],
    ),
    "carry tags": (lambda out: carry([Input("a")], out, tags="b"), ["a", "b"]),
    "carry links": (lambda out: carry(["a", "b"], out, alignments="test"), ["a", "b", "test"]),
}


def assert_refused(call, message):
    before = contents()
    with pytest.raises(ValueError, match=message):
        call()
    assert contents() == before


@pytest.mark.parametrize(
    ("writer", "needed"), [(writer, name) for writer in WRITERS for name in WRITERS[writer][1]]
)
def test_no_call_writes_to_a_file_that_it_needs(writer, needed, files):
    write, _ = WRITERS[writer]
    os.link(needed, "link")
    assert_refused(lambda: write(needed), "write to another file")
    assert_refused(lambda: write("link"), "write to another file")
    with open(needed, "ab") as appended:
        assert_refused(lambda: write(appended), "write to another file")


@pytest.mark.parametrize("needed", [*SEGMENTERS_FILES, "ids", "a"])
@pytest.mark.parametrize(
    ("format", "ending"),
    [("npy", ".ids.npy"), ("npy", ".offsets.npy"), ("fairseq", ".bin"), ("fairseq", ".idx")],
)
def test_neither_file_of_a_data_set_may_be_a_needed_one(format, ending, needed, files):
    os.link(needed, f"out{ending}")
    assert_refused(lambda: encoder().encode_file("a", "out", format=format), "write to another")


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda source, out: segmenter().segment_file(source, out),
        remove_bpe_file,
        lambda source, out: encoder().encode_file(source, out),
        lambda source, out: encoder().decode_file(source, out),
        lambda source, out: clean([source], [out]),
    ],
    ids=["segment_file", "remove_bpe_file", "encode_file", "decode_file", "clean"],
)
def test_a_single_input_may_be_replaced_but_not_appended_to(rewrite, files):
    with open("a", "ab") as appended:
        assert_refused(lambda: rewrite("a", appended), "is the input")
    rewrite("a", "expected")
    rewrite("a", "a")
    assert Path("a").read_bytes() == Path("expected").read_bytes()


def test_two_outputs_may_not_be_one_file(files):
    assert_refused(lambda: clean(["a", "b"], ["out", "./out"]), "two outputs")
    assert_refused(lambda: clean(["a"], ["out"], kept_lines="out"), "two outputs")


def test_a_batch_spares_its_inputs_and_the_files_of_its_job(files):
    Path("other").mkdir()
    saved("a.bin", "4\n")
    sources = [saved("other/a", "4\n"), saved("other/C", "4\n")]
    assert_refused(lambda: run_batch(remove_bpe_file, ["a", "other/a"], "out"), "both be written")
    assert_refused(
        lambda: run_batch(remove_bpe_file, ["a", "a.bin"], ".", endings=[".bin"]), "is an input"
    )
    results = run_batch(segmenter().segment_file, sources, ".")
    assert [result["status"] for result in results] == ["written", "failed"]
    assert Path("C").read_text() == CODES


def test_needed_files_are_known_from_another_folder(files, monkeypatch):
    made_here = encoder()
    Path("other").mkdir()
    monkeypatch.chdir("other")
    assert_refused(lambda: made_here.decode_file("../a", "../ids"), "write to another file")
    assert_refused(lambda: made_here.encode_file("../a", "../C"), "write to another file")


def test_two_outputs_may_share_a_file_only_if_both_are_streams(files):
    with open("out", "ab") as stream:
        assert_refused(lambda: clean(["a", "b"], [stream, "out"]), "two outputs")
        assert_refused(lambda: clean(["a", "b"], ["out", stream]), "two outputs")
        clean(["a", "b"], [stream, stream])
    assert Path("out").read_bytes() == b"4\n4\n"


def test_a_set_of_paths_is_needed_too(files):
    assert_refused(lambda: clean(["a"], ["b"], exclude=[set(BOTH)]), "is a test set")


def test_a_batch_spares_the_files_of_the_data_sets_that_it_decodes(files):
    for name in "a", "b":
        encoder().encode_file(name, name, format="fairseq")
    Path("out").mkdir()
    os.link("b.bin", "out/a")
    job = partial(encoder().decode_file, format="fairseq")
    assert_refused(lambda: run_batch(job, ["a", "b"], "out"), "is an input")
