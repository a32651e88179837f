"""Writes the separator, such as `@@`, wherever a word was cut, and counts or removes it."""

import re

from subword_tools.engine.draws import NO_DROPOUT, Draws
from subword_tools.engine.marks import CUT, GLUE, KEEP
from subword_tools.engine.python.rewriting import Rewriter


class SeparatorWriter(Rewriter):
    """The last step of segmenting, which writes the separator wherever a word was cut."""

    def __init__(self, separator: bytes) -> None:
        self.separator = separator

    def rewrite(self, text: bytes, dropout: Draws = NO_DROPOUT) -> bytes:
        """Replace each marker byte for a cut by the separator, and drop those that protect text."""
        return text.replace(KEEP, b"").replace(CUT, self.separator).replace(GLUE, self.separator)


def count_separators(text: bytes, separator: bytes) -> int:
    """Return how many words end in the separator."""
    if not separator:
        return 0
    return len(_ending(separator).findall(text))


def remove_separators(text: bytes, separator: bytes) -> bytes:
    """Delete each separator that ends a word, and one space after it: `lo@@ w` becomes `low`."""
    if not separator:
        return text
    return _ending(separator).sub(b"", text)


def _ending(separator: bytes) -> re.Pattern[bytes]:
    """Return a pattern for the separator with a space after it, or at the end of a line."""
    return re.compile(re.escape(separator) + rb"(?: |(?![^\r\n]))")
