"""Replaces each word of an input by the matches of its `word_regex`."""

from __future__ import annotations

from collections.abc import Callable

from subword_tools.engine import kernels
from subword_tools.engine.marks import DROPPED
from subword_tools.errors import ArgumentError
from subword_tools.files.blocks import keeping_last_line
from subword_tools.files.inputs import Source, as_input

CACHED_WORDS = 1 << 19


class WordRegex:
    r"""`ka-mi!` and `\p{L}+` -> `ka mi`. A word with no match is dropped."""

    def __init__(self, pattern: str) -> None:
        import regex  # slow to import

        if not pattern:
            raise ArgumentError("the word regex is empty, so it would drop every word")
        try:
            compiled = regex.compile(pattern)
        except regex.error as error:
            raise ArgumentError(f"the word regex {pattern!r} is no pattern: {error}") from None
        self._matches: Callable[[str], list[str]] = compiled.findall
        if compiled.groups:  # findall would give the groups, not the matches
            self._matches = lambda word: [match[0] for match in compiled.finditer(word)]

    def rewrite_list(self, words: bytes, dropped: bytes = b"") -> bytes:
        """For words that stand one a line. `dropped` takes the place of a word with no match."""
        matches = map(self._matches, words.decode().split("\n")[:-1])
        return b"\n".join([*(" ".join(filter(None, m)).encode() or dropped for m in matches), b""])

    def text_rewriter(self) -> Callable[[bytes], bytes]:
        """A function for running text, which tries the pattern once on each distinct word."""
        each_word = kernels.Function(lambda words: self.rewrite_list(words, DROPPED))
        steps = kernels.Sequence([kernels.Cached(each_word, CACHED_WORDS), kernels.BareTokens()])
        return lambda text: keeping_last_line(text, steps.rewrite(text))


def word_regex_of(source: Source) -> WordRegex | None:
    pattern = as_input(source).word_regex
    return None if pattern is None else WordRegex(pattern)
