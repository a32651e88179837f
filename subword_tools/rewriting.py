"""Runs a Python function over the words of a text, once for each distinct word."""

from collections.abc import Callable
from functools import lru_cache

from subword_tools.engine import kernels

_REMEMBERED_WORDS = 1 << 16


class WordRewriter:
    """The engine finds a block's distinct words and puts their replacements in place."""

    def __init__(self, rewrite: Callable[[bytes], bytes]) -> None:
        self.rewrite = rewrite
        self.remembered = lru_cache(_REMEMBERED_WORDS)(rewrite)

    def __call__(self, text: bytes) -> bytes:
        distinct = kernels.WordCounts()
        distinct.add_text(text)
        changes = {
            word: new
            for word in distinct.columns()[0].split(b"\n")[:-1]
            # Long words are rare, and remembering them would put no bound on memory.
            if (new := (self.remembered if len(word) < 100 else self.rewrite)(word)) != word
        }
        return kernels.Replacements(changes).rewrite(text) if changes else text
