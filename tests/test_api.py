import codecs
import io
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import CODES, KAMI, file_of

from subword_tools import Codes, Input, Segmenter, Vocabulary, count_words, learn, remove_bpe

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


def test_codes_are_a_sequence():
    assert (len(KAMI), KAMI[0], KAMI[-1]) == (6, ("k", "a"), ("to", "ru</w>"))
    assert KAMI[:1] == Codes([("k", "a")]) != Codes([("k", "a")], version="0.1")


def test_pickling():
    words = Vocabulary({"ka@@": 1, "mi": 5, "x": 1})
    segmenter = Segmenter(KAMI, vocabulary=words, glossaries=[r"\d+"])
    assert segmenter.segment("kami12") == "ka@@ mi@@ 12"
    codes, same_words, copy = pickle.loads(pickle.dumps((KAMI, words, segmenter)))
    assert (codes, list(same_words.items())) == (KAMI, [("mi", 5), ("ka@@", 1), ("x", 1)])
    assert copy.segment("kami12") == "ka@@ mi@@ 12"


def test_threads_share_a_segmenter():
    texts = [" ".join(f"kami{n * i}toru" for i in range(600)) for n in range(24)]
    expected = [Segmenter(KAMI).segment(text) for text in texts]
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(Segmenter(KAMI).segment, texts)) == expected


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Codes([("a b", "c")]), "space"),
        (lambda: Codes([("a", "")]), "empty"),
        (lambda: Codes([("a", "b\nc d")]), "LF"),
        (lambda: Codes(version="3"), "version"),
        (lambda: Vocabulary({"a\n": 1}), "LF"),
        (lambda: Vocabulary({"a": -1}), "count"),
        (lambda: learn(["a"], -1), "negative"),
        (lambda: Segmenter(KAMI, separator="\n"), "add lines"),
        (lambda: Segmenter(KAMI, glossaries=["("]), "glossary"),
        (lambda: Segmenter(KAMI).segment("a", dropout=float("nan")), "dropout"),
        (lambda: Segmenter(KAMI).segment("a" * (2**24 + 1)), "16 MiB"),
        (lambda: remove_bpe("a", separator=""), "empty"),
        (lambda: count_words(["a", "\ud800"]), "<text>:2"),
        (lambda: count_words(file_of(b"a\n\xff")), "<text>:2"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()
