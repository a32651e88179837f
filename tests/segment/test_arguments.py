"""The arguments that segmenting and restoring refuse, with nothing written."""

import os

import pytest
from support import KAMI

from subword_tools import Segmenter, remove_bpe, remove_bpe_file

pytestmark = pytest.mark.one_engine


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Segmenter(KAMI, separator="\r"), "add lines"),
        (lambda: Segmenter(KAMI, separator="a", raw=True), "punctuation or symbols"),
        (lambda: Segmenter(KAMI, separator="<", raw=True), "punctuation or symbols"),
        (lambda: Segmenter(KAMI, separator=">", raw=True), "punctuation or symbols"),
        (lambda: Segmenter(KAMI, separator="@a", raw=True), "punctuation or symbols"),
        (lambda: Segmenter(KAMI, byte_fallback=True), "needs a vocabulary"),
        (
            lambda: Segmenter(KAMI, separator="", vocabulary=["a"], byte_fallback=True),
            "needs a separator",
        ),
        (lambda: Segmenter(KAMI).segment("a", dropout=1.1), "from 0 to 1"),
        (lambda: Segmenter(KAMI).segment("a", dropout=0.1, line=-1), "`line` must be"),
        (lambda: Segmenter(KAMI).segment("a", dropout=0.1, line=2**63), "`line` must be"),
        (lambda: Segmenter(KAMI).segment_file(["a"], "out", dropout=-0.1), "from 0 to 1"),
        (lambda: list(Segmenter(KAMI).segment_lines(["a"], dropout=2)), "from 0 to 1"),
        (lambda: remove_bpe("a", separator="a", raw=True), "punctuation or symbols"),
        (lambda: remove_bpe("a", separator="@ @", byte_fallback=True), "needs a separator"),
        (lambda: remove_bpe_file(["a"], "out", separator=""), "cannot be empty"),
        (lambda: Segmenter(KAMI, separator="").restore("a"), "cannot be empty"),
        (lambda: Segmenter(KAMI, glossaries=["a{99999999999999999999}"]), "is no pattern"),
    ],
)
def test_a_wrong_value_is_refused(call, message, folder):
    with pytest.raises(ValueError, match=message):
        call()
    assert os.listdir() == ["C"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Segmenter([("k", "a")]), "wrap a list of merges"),
        (lambda: Segmenter(KAMI, glossaries="a"), "not one string"),
        (lambda: Segmenter(KAMI).segment(b"a"), "must be str"),
        (lambda: remove_bpe(b"a"), "must be str"),
    ],
)
def test_a_wrong_type_is_refused(call, message, folder):
    with pytest.raises(TypeError, match=message):
        call()
    assert os.listdir() == ["C"]


@pytest.mark.parametrize("argument", ["codes", "vocabulary", "protect"])
def test_no_file_that_made_the_segmenter_is_overwritten(argument, folder):
    files = {"codes": "C", "vocabulary": "V", "protect": "P"}
    (folder / "V").write_bytes(b"ka@@ 1\n")
    (folder / "P").write_bytes(b"ka\n")
    path = folder / files[argument]
    before = path.read_bytes()
    with pytest.raises(ValueError, match=f"{path.name} is the"):
        Segmenter(**files).segment_file(["a"], path.name)
    assert path.read_bytes() == before


def test_missing_codes_are_not_taken_for_no_merges():
    with pytest.raises(TypeError):
        Segmenter(None)


def test_any_mapping_may_be_the_vocabulary():
    assert Segmenter(KAMI, vocabulary={"ka@@": 1, "mi": 1}).segment("kami") == "ka@@ mi"
