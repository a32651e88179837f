"""Writes separators in place of marks, and finds them again."""

import re

from subword_tools.engine.marks import CUT, GLUE, KEEP
from subword_tools.engine.python.dropout import NO_DROPOUT, Dropout
from subword_tools.engine.python.rewriting import Rewriter


class SeparatorWriter(Rewriter):
    def __init__(self, separator: bytes) -> None:
        self.separator = separator

    def rewrite(self, text: bytes, dropout: Dropout = NO_DROPOUT) -> bytes:
        return text.replace(KEEP, b"").replace(CUT, self.separator).replace(GLUE, self.separator)


def count_separators(text: bytes, separator: bytes) -> int:
    """How many words end in the separator."""
    return len(_ending(separator).findall(text)) if separator else 0


def remove_separators(text: bytes, separator: bytes) -> bytes:
    """Delete each separator that ends a word, and one space after it: `lo@@ w` -> `low`."""
    return _ending(separator).sub(b"", text) if separator else text


def _ending(separator: bytes) -> re.Pattern[bytes]:
    return re.compile(re.escape(separator) + rb"(?: |(?![^\r\n]))")
