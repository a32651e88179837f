"""Byte-pair encoding for machine translation, with the same bytes as subword-nmt.

The names listed here are the public API. The modules that they come from are private.
"""

from subword_tools.codes import Codes
from subword_tools.counting import count_words
from subword_tools.errors import BpeError, BpeWarning
from subword_tools.inputs import Input
from subword_tools.learning import learn
from subword_tools.restoring import remove_bpe, remove_bpe_file
from subword_tools.segmenter import Segmenter
from subword_tools.vocabulary import Vocabulary

__version__ = "1.0.0"

__all__ = [
    "BpeError",
    "BpeWarning",
    "Codes",
    "Input",
    "Segmenter",
    "Vocabulary",
    "count_words",
    "learn",
    "remove_bpe",
    "remove_bpe_file",
]
