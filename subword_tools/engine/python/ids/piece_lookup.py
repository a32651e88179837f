"""Finds the pieces that a file's decimal ids stand for."""

from __future__ import annotations

from subword_tools.engine.draws import NO_DROPOUT, Draws
from subword_tools.engine.python.rewriting import Rewriter
from subword_tools.engine.python.text import split_words


class Lookup(Rewriter):
    """Replaces each word by its entry, or by `default`. Of the gaps, only LFs stay as they were.

    Each line of the `table` is a word, one space, and its entry. An empty entry drops the word.
    """

    def __init__(self, table: bytes, default: bytes) -> None:
        self.default = default
        self.entries: dict[bytes, bytes] = {}
        for line in table.split(b"\n")[:-1]:  # nothing follows the last LF
            word, _, entry = line.partition(b" ")
            self.entries[word] = entry

    def rewrite(self, text: bytes, dropout: Draws = NO_DROPOUT) -> bytes:
        """Return the entries of each line's words, with one space between them."""
        lines = []
        for line in text.split(b"\n"):
            entries = [self.entries.get(word, self.default) for word in split_words(line)]
            lines.append(b" ".join(filter(None, entries)))
        return b"\n".join(lines)
