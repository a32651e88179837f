"""What an encoder does, on bytes: text to lines of ids, in memory or from file to file."""

from __future__ import annotations

import operator
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import NamedTuple

from subword_tools.engine import kernels
from subword_tools.errors import ArgumentError, warn
from subword_tools.files.blocks import Block, keeping_last_line
from subword_tools.files.driver import for_each_block, read_text
from subword_tools.files.inputs import Source, is_descriptor, name_of, path_of
from subword_tools.files.outputs import Destination, open_output
from subword_tools.files.overwriting import Needed, refuse_overwriting
from subword_tools.files.sources import ListedSource
from subword_tools.ids.data_sets import DATA_SETS
from subword_tools.ids.lookups import fallback_stages, id_lookup, refuse_unlisted_pieces
from subword_tools.model.mix_ups import already_segmented
from subword_tools.segment.pipeline import Pipeline
from subword_tools.segment.settings import Settings
from subword_tools.toolkits.id_table import IdTable, warn_unless_numbered_as

FORMATS = ["text", *DATA_SETS]


class Frame(NamedTuple):
    """What stands around each line's ids, and how many of those may stay."""

    before: list[int]
    after: list[int]
    most: int = sys.maxsize


class Encoding:
    def __init__(self, settings: Settings, merges: kernels.Rewriter, table: IdTable) -> None:
        self.settings, self.table, self.specials = settings, table, table.special_ids
        self.size = table.entries[-1][1] + 1
        self.merges, self.fallback = merges, fallback_stages(table, settings)
        # The lookup is the last stage, so the word cache holds each word's finished ids.
        ending = [*self.fallback, kernels.SeparatorWriter(settings.separator), id_lookup(table)]
        self.to_ids = Pipeline(settings, self.merges, ending)

    @cached_property
    def to_marked_pieces(self) -> Pipeline:
        return Pipeline(self.settings, self.merges, self.fallback)

    def special(self, role: str) -> int:
        if role not in self.specials:
            raise ArgumentError(f"{self.table.name} has no {role} token, so none can be added")
        return self.specials[role]

    def frame(self, bos: bool, eos: bool, max_length: int | None = None) -> Frame:
        before, after = [self.special("start")] if bos else [], [self.special("end")] if eos else []
        if max_length is None:
            return Frame(before, after)
        if operator.index(max_length) < len(before + after):
            raise ArgumentError(f"`max_length` must be at least {len(before + after)}")
        return Frame(before, after, max_length - len(before + after))

    def decimal_ids(self, block: Block, dropout: float, seed: int) -> bytes:
        ids = self.to_ids.run(block.data, dropout, seed, block.first_cell)
        if "unknown" not in self.specials:
            refuse_unlisted_pieces(ids, block, self.table)
        return ids


class _Encoded(NamedTuple):
    lines: kernels.IdLines
    text: bytes  # if that is the format
    unknown: int
    warning: str | None


def encode_file(
    encoding: Encoding,
    source: Source,
    destination: Destination,
    format: str,
    frame: Frame,
    draws: tuple[float, int],
    workers: int | None,
    needed: list[Needed],
) -> None:
    settings, unknown_id = encoding.settings, encoding.specials.get("unknown")
    pieces = unknown = 0
    if format == "fairseq":
        warn_unless_numbered_as(format, encoding.table)

    def encode(block: Block) -> _Encoded:
        ids = encoding.decimal_ids(block, *draws)
        lines = kernels.IdLines(keeping_last_line(block.data, ids), *frame)
        return _Encoded(
            lines,
            block.put_back(lines.text()) if format == "text" else b"",
            0 if unknown_id is None else lines.count(unknown_id),
            already_segmented(block.data, settings.separator, block.name)
            if block.line == 1
            else None,
        )

    def deliver(result: _Encoded) -> None:
        nonlocal pieces, unknown
        write(result)
        pieces += result.lines.total() - len(result.lines) * len(frame.before + frame.after)
        unknown += result.unknown
        if result.warning:
            warn(result.warning)

    listed = ListedSource(source)
    with _writing(listed, destination, format, encoding.size, needed) as write:
        for_each_block(read_text(listed.input), encode, deliver, workers, bool(settings.glossaries))
    if unknown:
        warn(
            f"{name_of(source)}: {unknown} of {pieces} pieces ({unknown / pieces:.2%}) are unknown"
        )


@contextmanager
def _writing(
    text: ListedSource, destination: Destination, format: str, table_size: int, needed: list[Needed]
) -> Iterator[Callable[[_Encoded], None]]:
    if format == "text":
        with open_output(destination, text.needed(replaceable=True) + needed) as write:
            yield lambda encoded: write(encoded.text)
        return
    name = path_of(destination)
    if name is None or is_descriptor(name):
        raise ArgumentError(f"the {format} format is two files, so `destination` must give a name")
    if len({*(text.input.columns or ())}) > 1:
        raise ArgumentError(f"the {format} format holds one text, so choose one of the `columns`")
    paths = [name + ending for ending in DATA_SETS[format].endings]
    refuse_overwriting(paths, needed + text.needed())
    with DATA_SETS[format].open(paths, table_size) as append:
        yield lambda encoded: append(encoded.lines)
