"""The public class `Encoder`, which turns text into a model's ids, and ids back into text."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

from subword_tools.engine.draws import NO_DROPOUT
from subword_tools.engine.shapes import Piece
from subword_tools.files.reading.inputs import Source, as_input, listed_input
from subword_tools.files.writing.outputs import Destination, open_output
from subword_tools.forks import importing
from subword_tools.ids.data_sets import DATA_SETS
from subword_tools.ids.decoding import Decoding, Stream
from subword_tools.ids.encoded_files import check_format, encode_file
from subword_tools.ids.encoding import Encoding
from subword_tools.ids.line_batches import (
    Array,
    FlatBatch,
    as_ids_and_offsets,
    as_list,
    as_padded_rows,
    encode_blocks,
    encode_text,
    joined,
    numbered_lines,
    rows_of,
)
from subword_tools.ids.spans import Spans
from subword_tools.model.assembling import refuse_contradictions
from subword_tools.model.formats.model_reader import read_tokenizer
from subword_tools.model.formats.tokenizer_file import tokenizer_bytes
from subword_tools.model.id_table import IdTable
from subword_tools.model.model import Model
from subword_tools.pickles import WITH_TOKENIZERS, State, upgraded, versioned
from subword_tools.segment.dropout import draws_for, draws_for_call
from subword_tools.segment.restoring import rewrite_into_text
from subword_tools.segment.segmenter import Segmenter, checked_text, without_line_end

if TYPE_CHECKING:
    from subword_tools.model.formats.numbering import Ids


class Encoder:
    """Turns lines into a model's ids, and back. It can be pickled, and shared by threads.

    `Encoder.load` reads a tokenizer file. The constructor is for a model that has separate files:
    `ids` is any vocabulary. If it has counts in place of ids, the `toolkit` says how to number it.
    With `byte_fallback`, pieces that it lacks are split further, down to bytes.
    `dropout`, `seed` and `line` are as in `Segmenter.segment`.
    """

    __module__ = "subword_tools"  # the public path, for pickles

    core: Encoding  # for the rest of this package, and no part of the public API

    def __init__(
        self,
        segmenter: Segmenter,
        ids: Ids | None = None,
        *,
        toolkit: str | None = None,
        byte_fallback: bool = False,
    ) -> None:
        if not isinstance(segmenter, Segmenter):
            raise TypeError(f"expected a Segmenter, not {type(segmenter).__name__}")
        model = segmenter.core.model
        if model.table is not None:
            has_fallback = model.spelling.byte_fallback
            refuse_contradictions(model, byte_fallback=byte_fallback and not has_fallback)
        if model.table is None or ids is not None or toolkit is not None:
            with importing():  # slow, and a tokenizer file alone needs none of it
                from subword_tools.model.joining_ids import with_ids
            model = with_ids(model, ids, toolkit, byte_fallback)
        self._set_up(segmenter, model)

    @classmethod
    def load(cls, source: Source) -> Encoder:
        """Read a tokenizer file."""
        return cls(Segmenter(read_tokenizer(source)))

    def save(self, destination: Destination) -> None:
        """Write the tokenizer file, which holds the codes, the ids and every setting."""
        model = self.core.model
        # A tokenizer may be saved over its own file, but packing must not destroy what it packs.
        is_packed = self.segmenter.core.model.table is None
        with open_output(destination, model.made_from if is_packed else ()) as write:
            write(tokenizer_bytes(model))

    def __len__(self) -> int:
        """Return the highest id plus one, which is the number of rows that an embedding needs."""
        return self.core.table.size

    def id_of(self, piece: str) -> int | None:
        """Return the id of a piece, or `unk_id` if the table lacks it."""
        return self.core.table.ids.get(piece, self.unk_id)

    def piece_of(self, id: int) -> str:
        """Return the piece, or the special token, that has this id."""
        return self._decoding.piece_of(id)

    def encode(
        self,
        text: str,
        *,
        bos: bool = False,
        eos: bool = False,
        dropout: float = 0.0,
        seed: int | None = None,
        line: int | None = None,
    ) -> list[int]:
        """Return the ids of one line. `bos` and `eos` add the start token and the end token."""
        encoding = self.core
        if dropout:
            list_ids = encoding.list_ids_with_dropout
            draws = draws_for_call(checked_text(text), dropout, seed, line)
        else:
            list_ids = encoding.list_ids
            draws = None
        ids = list_ids(text, draws)
        if encoding.ids_need_checking:
            encoding.check_ids(ids)
        if bos:
            ids.insert(0, encoding.special_id("start"))
        if eos:
            ids.append(encoding.special_id("end"))
        return ids

    def encode_batch(
        self,
        texts: Iterable[str],
        *,
        bos: bool = False,
        eos: bool = False,
        padded: bool = False,
        max_length: int | None = None,
        dropout: float = 0.0,
        seed: int | None = None,
        line: int | Iterable[int] | None = None,
        workers: int | None = None,
    ) -> tuple[Array, Array]:
        """Encode many lines, and return two arrays, `ids` and `offsets`.

        Line i is `ids[offsets[i] : offsets[i + 1]]`. If `padded`, the arrays are instead a row of
        ids for each line, and the lines' lengths. `max_length` counts the start and end tokens,
        and never cuts them. `line` is the first line's number, or a list with each line's.
        """
        frame = self.core.frame(bos, eos, max_length)
        text = joined(texts)
        if line is None or not isinstance(line, Iterable):
            draws = draws_for_call(text, dropout, seed, line) if dropout else NO_DROPOUT
            packed = encode_text(self.core, text, draws, workers)
        else:
            blocks = numbered_lines(text, line)
            packed = encode_blocks(self.core, blocks, draws_for(dropout, seed), workers)
        lines = self.core.framed(packed, frame)
        if padded:
            return as_padded_rows(lines, self.core)
        return FlatBatch(as_ids_and_offsets(lines))

    def encode_file(
        self,
        source: Source,
        destination: Destination,
        *,
        format: str = "text",
        bos: bool = False,
        eos: bool = False,
        dropout: float = 0.0,
        seed: int | None = None,
        workers: int | None = None,
    ) -> None:
        """Encode a whole source on several threads, in bounded memory.

        The formats `npy` and `fairseq` write two files, whose names start with the destination.
        """
        check_format(format)
        if format in DATA_SETS and DATA_SETS[format].ends_lines:
            eos = True
        frame = self.core.frame(bos, eos)
        draws = draws_for(dropout, seed)
        encode_file(self.core, listed_input(source), destination, format, frame, draws, workers)

    def pieces(
        self, text: str, *, dropout: float = 0.0, seed: int | None = None, line: int | None = None
    ) -> list[Piece]:
        """Return a dictionary for each piece of one line.

        It has the piece's `id` and `text`, the index of its `word`, and its span in the line, from
        `start` to `end`.
        """
        text = without_line_end(text)
        data = checked_text(text)
        draws = NO_DROPOUT
        if dropout or seed is not None or line is not None:
            draws = draws_for_call(data, dropout, seed, line)
        return self._spans.pieces_of(text, data, draws)

    def decode(self, ids: Iterable[int]) -> str:
        """Return the line that a list or an array of ids spells.

        The padding, start and end tokens are skipped, and so is -100, which pads labels.
        """
        try:
            return self._decoding.decoder.decode(ids if type(ids) is list else as_list(ids))
        except KeyError as error:
            raise self._decoding.no_id(error) from None

    def decode_batch(self, ids: Iterable[Any], offsets: Iterable[int] | None = None) -> list[str]:
        """Return a line of text for each row of ids.

        The two arrays that `encode_batch` returns, padded or not, may be given as the arguments.
        """
        return list(map(self.decode, rows_of(ids, offsets)))

    def stream(self) -> Stream:
        """Start to decode one line, an id at a time, as when a model is still writing it."""
        return Stream(self._decoding)

    def decode_file(
        self,
        source: Source,
        destination: Destination,
        *,
        format: str = "text",
        workers: int | None = None,
    ) -> None:
        """Decode a whole source that has a line of decimal ids for each line of text.

        The formats `npy` and `fairseq` read two files, whose names start with the source.
        """
        check_format(format)
        needed = self.core.model.made_from
        if format in DATA_SETS:
            with importing():
                from subword_tools.ids.decoding_data_sets import decode_data_set  # slow to import

            name = as_input(source)
            decode_data_set(self._decoding, name, destination, format, workers, needed)
            return
        has_columns = as_input(source).columns is not None
        decode = partial(self._decoding.decode_block, has_columns)
        rewrite_into_text(source, destination, decode, workers, needed)

    def __getstate__(self) -> State:
        if self.segmenter.core.model.table is not None:
            return versioned(WITH_TOKENIZERS, segmenter=self.segmenter)
        return versioned(
            segmenter=self.segmenter,
            name=self.core.table.name,
            entries=self.core.table.entries,
            byte_fallback=self.core.model.spelling.byte_fallback,
        )

    def __setstate__(self, state: State) -> None:
        state = upgraded(state)
        model = state["segmenter"].core.model
        if "entries" in state:
            table = IdTable(state["name"], state["entries"])
            model = model.with_table(table, state["byte_fallback"])
        self._set_up(state["segmenter"], model)

    def _set_up(self, segmenter: Segmenter, model: Model) -> None:
        self.segmenter = segmenter
        self.core = Encoding(model, segmenter.core.merger)
        special_ids = model.id_table.special_ids
        self.unk_id = special_ids.get("unknown")
        self.pad_id = special_ids.get("padding")
        self.bos_id = special_ids.get("start")
        self.eos_id = special_ids.get("end")
        self._decoding = Decoding(model.id_table, model.spelling)
        self._spans = Spans(self.core)
