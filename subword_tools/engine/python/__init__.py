"""The Python engine: the definition of BPE that the native engine must match byte for byte.

Start with `learner.py`, then `merging.py`. Text arrives as blocks: whole lines of valid UTF-8.
"""

from subword_tools.engine.python.counter import WordCounts
from subword_tools.engine.python.learner import Learner
from subword_tools.engine.python.segmenter import Model, Replacements, Worker
from subword_tools.engine.python.text import count_lines, is_utf8, remove_separator

__all__ = [
    "Learner",
    "Model",
    "Replacements",
    "WordCounts",
    "Worker",
    "count_lines",
    "is_utf8",
    "remove_separator",
]
