"""Spellings: how pieces are written, so that the text can be read back from them.

`base.py` lists the few things in which spellings differ, and each spelling has a file of its own.
"""

from subword_tools.spelling.base import Spelling
from subword_tools.spelling.plain import PlainSpelling

__all__ = ["PLAIN", "Spelling"]

PLAIN = PlainSpelling()
