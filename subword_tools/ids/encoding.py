"""Turns text into ids. Inside the engine, ids travel as decimal text."""

from __future__ import annotations

import operator
import re
import sys
from itertools import chain
from typing import NamedTuple

from subword_tools.caching import cached_attribute
from subword_tools.engine import kernels
from subword_tools.engine.draws import Draws
from subword_tools.engine.marks import UNLISTED
from subword_tools.errors import ArgumentError, BpeError, warn
from subword_tools.files.blocks import Block
from subword_tools.model.id_table import IdTable
from subword_tools.model.tokenizer_file import TokenizerFile
from subword_tools.segment.pipeline import Pipeline
from subword_tools.version import __version__


class Frame(NamedTuple):
    """The ids to put before and after each line, and the most ids to keep of the line itself."""

    before: list[int]
    after: list[int]
    most: int = sys.maxsize


class Encoding:
    """A segmenter's pipeline with one more stage, which looks each piece up in an id table.

    That stage stands behind the word cache too, so the cache holds each word's finished ids.
    """

    def __init__(self, segmenting: Pipeline, table: IdTable, byte_fallback: bool) -> None:
        settings = segmenting.settings
        self._own_vocabulary = settings.known
        if settings.tokenizer is None and (byte_fallback or settings.spelling.byte_fallback):
            settings = settings.falling_back_on(table)
        settings.spelling.refuse_empty_separator()
        self.settings = settings
        self.table = table
        self.unknown_id = table.special_ids.get("unknown")

        self._merger = segmenting.merger  # shared, as it is the one stage that is slow to build
        self.look_up = kernels.Sequence([settings.spelling.writer(), _id_lookup(table)])
        self.to_ids = Pipeline(settings, self._merger, [self.look_up])

        self._special_ids_in_reach = self._find_special_ids_in_reach()
        self._has_warned = False
        # Most tables leave nothing for `check` to find, so a caller in a hurry may skip it.
        self.ids_need_checking = self.unknown_id is None or bool(self._special_ids_in_reach)

    @cached_attribute
    def lister(self) -> kernels.IdLister:
        """The kernel that turns a line into a list of ids, without dropout and without `check`."""
        return kernels.IdLister(self.to_ids.for_text, self.table.size)

    @cached_attribute
    def dropout_lister(self) -> kernels.IdLister:
        """The same, for dropout."""
        return kernels.IdLister(self.to_ids.for_dropout, self.table.size)

    def checked_ids(self, line: bytes, draws: Draws) -> list[int]:
        """Return the ids of a line, once they have passed `check`."""
        decimal_ids = self.to_ids.run(line, draws)
        self.check(decimal_ids, Block(line, "<text>", 1))
        return kernels.list_ids(decimal_ids)

    @cached_attribute
    def to_marked_pieces(self) -> Pipeline:
        """The same stages, stopping before `look_up`."""
        return Pipeline(self.settings, self._merger, ending=[])

    def tokenizer(self) -> TokenizerFile:
        """Return the tokenizer file that gives these ids, packing one if there is none yet."""
        settings = self.settings
        return settings.tokenizer or TokenizerFile(
            settings.merges,
            self.table,
            made={"release": __version__, "ids": self.table.name},
            separator=settings.spelling.separator,
            byte_fallback=settings.spelling.byte_fallback,
            protected=sorted(settings.protected),
            glossaries=settings.glossaries,
            vocabulary=sorted(piece.decode() for piece in self._own_vocabulary),
        )

    def special_id(self, role: str) -> int:
        """Return the id of the special token that has this role, or refuse if there is none."""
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
        return Frame(before, after, max_length - framing)

    def decimal_ids(self, draws: Draws, block: Block) -> bytes:
        """Return the ids of a block, with a line of decimal numbers for each of its lines."""
        ids = self.to_ids.run(block.data, draws.from_line(block.first_cell))
        self._refuse_unlisted_pieces(ids, block)
        return ids

    def check(self, ids: bytes, block: Block) -> None:
        """Refuse a piece that has no id at all, and warn of text that became a special token."""
        self._refuse_unlisted_pieces(ids, block)
        self.warn_once(self.special_token_in(ids, block))

    def special_token_in(self, ids: bytes, block: Block) -> str | None:
        """Return a warning if the block's text spells the start, end or padding token."""
        if self._has_warned:
            return None
        for number in self._special_ids_in_reach:
            if found := re.search(rb"(?<![0-9])%d(?![0-9])" % number, ids):
                place = block.place(ids.count(b"\n", 0, found.start()))
                return (
                    f"{place}: the text spells {self.table.pieces[number]}, so it gets the id of "
                    "that special token, and decoding drops it; remove it, or use `byte_fallback`"
                )
        return None

    def warn_once(self, warning: str | None) -> None:
        """Issue a warning about the text, unless there has been one."""
        if warning and not self._has_warned:
            self._has_warned = True
            warn(warning)

    def _find_special_ids_in_reach(self) -> list[int]:
        """Return the ids of the start, end and padding tokens that the codes can make of text.

        A token that the user protects is meant to keep its id, so it is left out.
        """
        if self.settings.spelling.byte_fallback:  # which splits such text
            return []
        in_reach = []
        for role, number in self.table.special_ids.items():
            token = self.table.piece_of(number)
            if role == "unknown" or token in self.settings.protected:
                continue
            if self.to_ids.run(token.encode()) == b"%d" % number:
                in_reach.append(number)
        return in_reach

    def _refuse_unlisted_pieces(self, ids: bytes, block: Block) -> None:
        """Refuse a piece that the table lacks, if the table has no unknown token to stand in."""
        if self.unknown_id is not None or UNLISTED not in ids:
            return
        lines_before = ids.count(b"\n", 0, ids.index(UNLISTED))
        raise BpeError(
            f"{block.place(lines_before)}: a piece is not in {self.table.name}, which has no <unk> "
            "to stand for it; add one, or use `byte_fallback`"
        )


def _id_lookup(table: IdTable) -> kernels.Lookup:
    """Build the stage that replaces each written piece by its id."""
    unknown_id = table.special_ids.get("unknown")
    default = UNLISTED if unknown_id is None else b"%d" % unknown_id
    # One formatting of all the rows takes half the time of one for each.
    lines = ("%s %d\n" * len(table.ids)) % tuple(chain.from_iterable(table.ids.items()))
    return kernels.Lookup(lines.encode(), default)
