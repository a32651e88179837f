"""What the calls that learn, segment and restore refuse."""

import pytest
from support import KAMI, file_of

from subword_tools import Codes, Segmenter, Vocabulary, count_words, learn, remove_bpe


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
