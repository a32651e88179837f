"""Runs Python code over the words of a text, once for each distinct word."""

from collections.abc import Callable

from subword_tools.engine import kernels

# Takes distinct words, and gives the replacements of those that change.
Changes = Callable[[list[str]], dict[bytes, bytes]]

_REMEMBERED_WORDS = 1 << 19
_REMEMBERED_BYTES = 16 << 20


def distinct_words(lines: bytes) -> list[str]:
    return lines.decode().split("\n")[:-1]


class WordRewriter:
    """The engine finds the words that are new, and puts replacements in place.

    It serves one thread at a time.
    """

    def __init__(self, changes: Changes) -> None:
        self.changes = changes
        self._forget()

    def _forget(self) -> None:
        self.seen = kernels.WordCounts()
        self.replacements = kernels.Replacements()
        self.size = 0

    def __call__(self, text: bytes) -> bytes:
        if len(self.seen) > _REMEMBERED_WORDS or self.size > _REMEMBERED_BYTES:
            self._forget()
        known = len(self.seen)
        self.seen.add_text(text)
        if len(self.seen) > known:
            new, _ = self.seen.columns(known)
            self.size += len(new)
            self.replacements.add(self.changes(distinct_words(new)))
        return self.replacements.rewrite(text)


class SharedRewriter:
    """Serves any number of threads, each from a WordRewriter that is idle."""

    def __init__(self, changes: Changes) -> None:
        self.changes = changes
        self.idle: list[WordRewriter] = []  # popping and appending are atomic

    def __call__(self, text: bytes) -> bytes:
        try:
            rewriter = self.idle.pop()
        except IndexError:
            rewriter = WordRewriter(self.changes)
        rewritten = rewriter(text)
        self.idle.append(rewriter)
        return rewritten
