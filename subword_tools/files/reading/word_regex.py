"""Replaces each word of an input by the matches of its `word_regex`."""

from collections.abc import Callable

from subword_tools.engine import kernels
from subword_tools.engine.marks import DROPPED
from subword_tools.errors import ArgumentError
from subword_tools.files.reading.blocks import keeping_last_line
from subword_tools.files.reading.inputs import Source, as_input
from subword_tools.files.threads.workers import on_calling_thread
from subword_tools.forks import importing

CACHED_WORDS = 1 << 19


class WordRegex:
    r"""A pattern whose matches replace each word: with `\p{L}+`, `ka-mi!` becomes `ka mi`.

    A word with no match is dropped. It runs on the user's thread, where Ctrl-C can stop it.
    """

    def __init__(self, pattern: str) -> None:
        with importing():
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
        """Replace each word of a list, which has one on each line, by its matches.

        `dropped` takes the place of a word with no match.
        """
        return on_calling_thread(self._rewrite_list, words, dropped)

    def text_rewriter(self) -> Callable[[bytes], bytes]:
        """Return a function that replaces each word of a text by its matches, and caches them."""
        each_word = kernels.Function(lambda words: self._rewrite_list(words, DROPPED))
        steps = kernels.Sequence([kernels.Cached(each_word, CACHED_WORDS), kernels.BareTokens()])

        def rewrite(text: bytes) -> bytes:
            return keeping_last_line(text, on_calling_thread(steps.rewrite, text))

        return rewrite

    def _rewrite_list(self, words: bytes, dropped: bytes) -> bytes:
        lines = words.decode().split("\n")
        lines.pop()  # nothing follows the last LF
        results = []
        for word in lines:
            matches = " ".join(filter(None, self._matches(word)))  # without the empty ones
            results.append(matches.encode() or dropped)
        return b"\n".join([*results, b""])


def word_selector(source: Source) -> Callable[[bytes], bytes] | None:
    """Return a function that applies a source's `word_regex` to text, or None if it has none."""
    word_regex = word_regex_of(source)
    return word_regex.text_rewriter() if word_regex else None


def word_regex_of(source: Source) -> WordRegex | None:
    """Return the compiled word regex of a source, or None if it has none."""
    pattern = as_input(source).word_regex
    return None if pattern is None else WordRegex(pattern)
