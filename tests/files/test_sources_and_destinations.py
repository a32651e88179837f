"""Every kind of thing that the library reads from or writes to."""

import codecs
import io

import pytest
from support import CODES, KAMI, saved, warnings_of

from subword_tools import Codes, Input, Segmenter, count_words
from subword_tools.files.reading.inputs import is_descriptor

TEXT = "\ufeffżó kami\nkami\n"
SOURCES = {
    "path": lambda path: path,
    "name": str,
    "binary": lambda path: path.open("rb"),
    "unbuffered": lambda path: path.open("rb", buffering=0),
    "text": lambda path: path.open(encoding="utf-8"),
    "lines": lambda path: TEXT.splitlines(keepends=True),
    "bare lines": lambda path: iter(TEXT.splitlines()),
    "input": Input,
}


@pytest.mark.parametrize("kind", SOURCES)
def test_sources(kind, tmp_path):
    path = tmp_path / "text"
    path.write_bytes(TEXT.encode())
    assert count_words(SOURCES[kind](path)) == {"kami": 2, "żó": 1}
    lines = Segmenter(KAMI).segment_lines(SOURCES[kind](path))
    assert [line.rstrip("\n") for line in lines] == ["ż@@ ó kami", "kami"]


def test_destinations(tmp_path):
    text, binary, wrapped = io.StringIO(), io.BytesIO(), io.BytesIO()
    for destination in text, binary, codecs.getwriter("utf-8")(wrapped), tmp_path / "codes":
        KAMI.save(destination)
    assert text.getvalue() == CODES
    assert binary.getvalue() == wrapped.getvalue() == (tmp_path / "codes").read_bytes()
    assert Codes.load(tmp_path / "codes") == KAMI


@pytest.mark.one_engine
@pytest.mark.parametrize(
    ("source", "warnings"), [(["a"], 1), (("a", "a"), 1), (["a", "b"], 0), (["."], 0), ([], 0)]
)
def test_lines_that_all_name_files_are_warned_of(source, warnings, folder):
    saved("a", "kami\n")
    assert len(warnings_of(lambda: count_words(source))) == warnings


@pytest.mark.one_engine
def test_which_paths_are_descriptors():
    for path in "/dev/stdin", "/dev/stdout", "/dev/stderr", "/dev/fd/63", "/proc/self/fd/1":
        assert is_descriptor(path)
    for path in "/dev/stdout.txt", "/dev/fd/3/text", "copy/dev/fd/3":
        assert not is_descriptor(path)
