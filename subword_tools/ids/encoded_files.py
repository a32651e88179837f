"""Encodes a whole source, into lines of decimal ids or into a binary data set."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from subword_tools.engine import kernels
from subword_tools.engine.draws import Draws
from subword_tools.errors import ArgumentError, warn
from subword_tools.files.driver import read_text
from subword_tools.files.reading.blocks import Block, refuse_cr_line_ends
from subword_tools.files.reading.columns import keeping_final_crs
from subword_tools.files.reading.inputs import Input, name_of
from subword_tools.files.threads.workers import process_in_order
from subword_tools.files.writing.outputs import Destination, open_output, outputs_together
from subword_tools.files.writing.overwriting import Needed, needed_inputs
from subword_tools.forks import importing
from subword_tools.ids.data_sets import DATA_SETS
from subword_tools.ids.encoding import Encoding, Frame
from subword_tools.model.mix_ups import warn_if_already_segmented

FORMATS = ["text", *DATA_SETS]


class _EncodedBlock(NamedTuple):
    lines: kernels.IdLines
    text: bytes  # the lines of the output, if the format is text
    unknown_pieces: int


def check_format(format: str) -> None:
    """Refuse a `format` that is none of those in which ids can be stored."""
    if format not in FORMATS:
        raise ArgumentError(f"the format must be one of {', '.join(FORMATS)}, not {format!r}")


def encode_file(
    encoding: Encoding,
    source: Input,
    destination: Destination,
    format: str,
    frame: Frame,
    draws: Draws,
    workers: int | None,
) -> None:
    """Write the ids of a source in the given format, and warn if any piece was unknown."""
    model = encoding.model
    framing_ids = len(frame.before) + len(frame.after)
    all_pieces = 0
    unknown_pieces = 0
    if format == "fairseq":
        with importing():  # slow
            from subword_tools.model.formats.numbering import refuse_unless_it_suits
        remedy = "learn the tokenizer with `toolkit='fairseq'`, or write another `format`"
        refuse_unless_it_suits(format, encoding.table, remedy)

    def encode(block: Block) -> _EncodedBlock:
        refuse_cr_line_ends(block)
        ids = encoding.packed_ids(draws, block)
        lines = encoding.framed(ids, frame)
        text = b""
        if format == "text":
            text = lines.text()
            if source.columns is not None:
                text = block.put_back(keeping_final_crs(block.data, text))
        unknown = 0 if encoding.unknown_id is None else lines.count(encoding.unknown_id)
        if block.line == 1:
            warn_if_already_segmented(block.data, model.spelling.separator_bytes, block.name)
        return _EncodedBlock(lines, text, unknown)

    def deliver(encoded: _EncodedBlock) -> None:
        nonlocal all_pieces, unknown_pieces
        write(encoded)
        all_pieces += encoded.lines.total() - framing_ids * len(encoded.lines)
        unknown_pieces += encoded.unknown_pieces

    with _writing(source, destination, format, encoding.table.size, model.made_from) as write:
        process_in_order(read_text(source), encode, deliver, workers, model.runs_patterns)
    if unknown_pieces:
        share = unknown_pieces / all_pieces
        warn(
            f"{name_of(source)}: {unknown_pieces} of {all_pieces} pieces ({share:.2%}) are unknown"
        )


@contextmanager
def _writing(
    source: Input,
    destination: Destination,
    format: str,
    table_size: int,
    needed: Sequence[Needed],
) -> Iterator[Callable[[_EncodedBlock], None]]:
    """Open the output's files, and yield a function that adds one block to them."""
    needed = [*needed, *needed_inputs([source], replaceable=format == "text")]
    if format == "text":
        with open_output(destination, needed) as write:
            yield lambda encoded: write(encoded.text)
        return
    data_set = DATA_SETS[format]
    paths = data_set.paths(destination)
    if len(set(source.columns or ())) > 1:
        raise ArgumentError(f"the {format} format holds one text, so choose one of the `columns`")
    with (
        outputs_together(paths, needed) as outputs,
        data_set.writer(outputs, table_size) as append,
    ):
        yield lambda encoded: append(encoded.lines)
