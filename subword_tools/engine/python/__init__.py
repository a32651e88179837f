"""The Python engine: the definition of BPE, which the native engine must match byte for byte.

Start with `learner.py`, then read `merging.py`. All text is bytes: whole lines of valid UTF-8.
"""

from subword_tools.engine.python.cells import put_cells, take_cells
from subword_tools.engine.python.counter import Tally, WordCounts
from subword_tools.engine.python.drawing_merger import DrawingMerger
from subword_tools.engine.python.ids.id_lookup import CachedIds, IdLines, IdLookup, line_with_id
from subword_tools.engine.python.ids.line_calls import Decoder, PiecePlacer, id_lister
from subword_tools.engine.python.ids.piece_lookup import Lookup
from subword_tools.engine.python.ids.portable_ids import PortableIds
from subword_tools.engine.python.learner import Learner
from subword_tools.engine.python.lines import (
    end_of_line,
    hash_lines,
    keep_lines,
    unusual_lines,
    words_per_line,
)
from subword_tools.engine.python.merger import Merger
from subword_tools.engine.python.rewriting import BareTokens, Cached, Function, Rewriter, Sequence
from subword_tools.engine.python.spelling.portable import (
    PortableRestorer,
    WordCutter,
    WordStarter,
    first_merge_out_of_order,
)
from subword_tools.engine.python.spelling.raw_restoring import RawRestorer
from subword_tools.engine.python.spelling.raw_splitting import GapMarker, RawSplitter
from subword_tools.engine.python.spelling.restorers import PlainRestorer, Restorer
from subword_tools.engine.python.spelling.separators import (
    SeparatorWriter,
    count_separators,
)
from subword_tools.engine.python.text import count_lines, is_utf8

__all__ = [
    "BareTokens",
    "Cached",
    "CachedIds",
    "Decoder",
    "DrawingMerger",
    "Function",
    "GapMarker",
    "IdLines",
    "IdLookup",
    "Learner",
    "Lookup",
    "Merger",
    "PiecePlacer",
    "PlainRestorer",
    "PortableIds",
    "PortableRestorer",
    "RawRestorer",
    "RawSplitter",
    "Restorer",
    "Rewriter",
    "SeparatorWriter",
    "Sequence",
    "Tally",
    "WordCounts",
    "WordCutter",
    "WordStarter",
    "count_lines",
    "count_separators",
    "end_of_line",
    "first_merge_out_of_order",
    "hash_lines",
    "id_lister",
    "is_utf8",
    "keep_lines",
    "line_with_id",
    "put_cells",
    "take_cells",
    "unusual_lines",
    "words_per_line",
]
