"""Turns a binary data set back into text. NumPy looks up a whole block of ids at once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from subword_tools.errors import BpeError
from subword_tools.files.reading.blocks import Block
from subword_tools.files.reading.inputs import Input
from subword_tools.files.reading.word_regex import word_selector
from subword_tools.files.threads.workers import Task, process_in_order, ready
from subword_tools.files.writing.outputs import Destination, open_output
from subword_tools.files.writing.overwriting import Needed
from subword_tools.forks import importing
from subword_tools.ids.decoding import Decoding
from subword_tools.ids.reading_data_sets import Lines, open_data_set, paths_to_read

with importing():
    import numpy  # slow to import, so this module is itself imported on first use

if TYPE_CHECKING:
    from numpy.typing import NDArray


class _PieceArray:
    """The pieces of an id table, as an array with a row for each id."""

    def __init__(self, decoding: Decoding) -> None:
        pieces = decoding.pieces_to_write
        ids = sorted(pieces)
        spaced = [pieces[number] + " " if pieces[number] else "" for number in ids]
        self._table_name = decoding.table.name
        self._ids = numpy.array(ids, numpy.int64)
        self._skips_ids = ids[-1] >= len(ids)
        self._texts = numpy.array([*spaced, "\n"], object)
        self._line_end_row = len(spaced)

    def rows_of(self, lines: Lines) -> NDArray[Any]:
        """Return the row of each id, or name the first number that is no id."""
        ids = lines.ids.astype(numpy.int64)
        rows = self._ids.searchsorted(ids) if self._skips_ids else ids
        is_unknown = self._ids.take(rows, mode="clip") != ids
        if is_unknown.any():
            position = int(is_unknown.argmax())
            raise BpeError(
                f"{lines.place(position)}: {lines.ids[position]} is no id of {self._table_name}; "
                "give the table that encoded the text"
            )
        return rows

    def pieces_of(self, lines: Lines) -> bytes:
        """Return the lines as pieces, with spaces between them."""
        rows = numpy.insert(self.rows_of(lines), lines.ends, self._line_end_row)
        text = "".join(self._texts[rows].tolist())
        return text.encode().replace(b" \n", b"\n")


def decode_data_set(
    decoding: Decoding,
    source: Input,
    destination: Destination,
    format: str,
    workers: int | None,
    needed: Sequence[Needed],
) -> None:
    """Write the text that a data set spells, in bounded memory.

    The data set is read twice. The first pass only checks it, which is quick, so that a fault
    leaves no output even in a stream.
    """
    paths = paths_to_read(source, format)
    inputs = [Needed(path, "an input") for path in paths]
    piece_array = _PieceArray(decoding)
    select_words = word_selector(source)

    def tasks() -> Iterator[Task[Lines]]:
        for lines in reader.blocks():
            if source.progress:
                source.progress(lines.ids.nbytes)
            yield ready(lines, lines.text_size)

    def decode(lines: Lines) -> bytes:
        pieces = Block(piece_array.pieces_of(lines), lines.name, lines.line)
        text = decoding.restore_block(pieces)
        return select_words(text) if select_words else text

    with (
        open_data_set(paths, format) as reader,
        open_output(destination, [*needed, *inputs]) as write,
    ):
        for lines in reader.blocks():
            piece_array.rows_of(lines)
        process_in_order(tasks(), decode, write, workers, runs_patterns=select_words is not None)
