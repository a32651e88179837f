"""Turns text into ids. Inside the package, ids are packed into bytes (`engine/packed_ids.py`)."""

from __future__ import annotations

import operator
import sys
from functools import partial
from typing import NamedTuple, NoReturn

from subword_tools.engine import kernels
from subword_tools.engine.draws import Draws
from subword_tools.engine.packed_ids import packed_line_end, unlisted_id, unpack, width_for
from subword_tools.errors import ArgumentError, BpeError
from subword_tools.files.reading.blocks import MAX_WORD, Block, has_unfinished_line
from subword_tools.model.model import Model
from subword_tools.segment.ambiguous_pieces import refuse_unrestorable
from subword_tools.segment.pipeline import Ending, Pipeline
from subword_tools.segment.segmenter import checked_line


class Frame(NamedTuple):
    """The ids to put before and after each line, and the most ids to keep of the line itself."""

    before: list[int]
    after: list[int]
    most: int = sys.maxsize


class Encoding:
    """Segments text and looks up the id of each piece.

    Each word's finished ids are cached, so a word that comes again costs one lookup.
    """

    def __init__(self, model: Model, merger: kernels.Rewriter) -> None:
        self.model = model
        table = model.id_table
        self.table = table
        self.unknown_id = table.special_ids.get("unknown")

        self._width = width_for(table.size)
        self._look_up = kernels.Sequence([model.spelling.writer(), table.lookup])
        ending = Ending([self._look_up], partial(kernels.CachedIds, width=self._width))
        if model.spelling.is_portable:
            to_ids = kernels.PortableIds(merger, table.lookup)
            ending = Ending([to_ids], ending.cached, includes_merging=True)
        self._merger = merger  # the segmenter's, as it is the one stage that is slow to build
        self._to_ids = self.ending_in(ending)
        # These list the ids of one line, which `check_ids` has not seen yet.
        self.list_ids = kernels.id_lister(
            self._to_ids.for_text, self._width, checked_line, MAX_WORD
        )
        self.list_ids_with_dropout = kernels.id_lister(
            self._to_ids.for_dropout, self._width, checked_line, MAX_WORD
        )

        # Most tables leave nothing for `check_ids` to find, so a caller in a hurry may skip it.
        self.ids_need_checking = self.unknown_id is None

    def ending_in(self, ending: Ending) -> Pipeline:
        """Return the steps that segment for this model, with other last steps than finding ids."""
        return Pipeline(self.model, self._merger, ending)

    def ids_of_piece(self, marked: bytes) -> list[int]:
        """Return the id of one piece, in a list. It has several if the separator holds a space."""
        ids = unpack(self._look_up.rewrite(marked), self._width)
        self.check_ids(ids)
        return ids

    def special_id(self, role: str) -> int:
        """Return the id of the "start", "end" or "padding" token, or refuse if there is none."""
        if role not in self.table.special_ids:
            raise ArgumentError(f"{self.table.name} has no {role} token, so none can be added")
        return self.table.special_ids[role]

    def frame(self, bos: bool, eos: bool, max_length: int | None = None) -> Frame:
        """Return the start and end ids to add, and how many other ids fit in `max_length`."""
        before = [self.special_id("start")] if bos else []
        after = [self.special_id("end")] if eos else []
        if max_length is None:
            return Frame(before, after)
        framing = len(before) + len(after)
        if operator.index(max_length) < framing:
            raise ArgumentError(f"`max_length` must be at least {framing}")
        return Frame(before, after, min(max_length - framing, sys.maxsize))

    def packed_ids(self, draws: Draws, block: Block) -> bytes:
        """Encode some lines, and return their ids packed into bytes, with each line's end shown."""
        refuse_unrestorable(block, self.model.spelling)
        ids = self._to_ids.run(block.data, draws.from_line(block.first_cell))
        if has_unfinished_line(block.data):
            ids += packed_line_end(self._width)
        if self.unknown_id is None:
            lines_before = kernels.line_with_id(ids, self._width, unlisted_id(self._width))
            if lines_before >= 0:
                self._refuse_unlisted_piece(block.place(lines_before))
        return ids

    def framed(self, packed_ids: bytes, frame: Frame) -> kernels.IdLines:
        """Return the lines of ids, each cut to length and with its start and end tokens."""
        return kernels.IdLines(packed_ids, self._width, *frame)

    def check_ids(self, ids: list[int]) -> None:
        """Refuse the ids of one line if a piece has none."""
        if unlisted_id(self._width) in ids:
            self._refuse_unlisted_piece("<text>:1")

    def _refuse_unlisted_piece(self, place: str) -> NoReturn:
        raise BpeError(
            f"{place}: a piece is not in {self.table.name}, which has no <unk> "
            "to stand for it; add one, or use `byte_fallback`"
        )
