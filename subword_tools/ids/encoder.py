"""The public class that joins a segmenter to a table of ids."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from itertools import pairwise
from typing import TYPE_CHECKING, Any, TypeAlias, TypedDict

from subword_tools.engine import kernels
from subword_tools.errors import ArgumentError, BpeError
from subword_tools.files.blocks import Block, keeping_last_line, split_blocks
from subword_tools.files.driver import Rewritten, for_each_block, rewrite_file
from subword_tools.files.inputs import Source, name_of
from subword_tools.files.outputs import Destination
from subword_tools.files.overwriting import needed_files
from subword_tools.files.threads import Task, ready
from subword_tools.ids import lookups
from subword_tools.ids.data_sets import DATA_SETS
from subword_tools.ids.encoding import FORMATS, Encoding, Frame, encode_file
from subword_tools.ids.lines import joined, without_line_end
from subword_tools.ids.spans import spans_of
from subword_tools.pickles import State, upgraded, versioned
from subword_tools.segment.restoring import restorer
from subword_tools.segment.seeds import Seeds, line_number, seed_for
from subword_tools.segment.segmenter import (
    Segmenter,
    checked_text,
    files_needed_by,
    pipeline_of,
    settings_of,
)
from subword_tools.toolkits.id_table import Ids, IdTable, read_id_table

if TYPE_CHECKING:
    from numpy import int64
    from numpy.typing import NDArray

Array: TypeAlias = "NDArray[int64]"


class Piece(TypedDict):
    id: int
    text: str
    word: int
    start: int
    end: int


class Encoder:
    """Turns lines into a model's ids, and back. It can be pickled, and shared by threads.

    `ids` is any vocabulary. If it has counts in place of ids, the `toolkit` says how to number it.
    With `byte_fallback`, pieces that it lacks are split further, down to bytes.
    `dropout`, `seed` and `line` are as in `Segmenter.segment`.
    """

    __module__ = "subword_tools"  # the public path, for pickles

    def __init__(
        self,
        segmenter: Segmenter,
        ids: Ids,
        *,
        toolkit: str | None = None,
        byte_fallback: bool = False,
    ) -> None:
        if not isinstance(segmenter, Segmenter):
            raise TypeError(f"expected a Segmenter, not {type(segmenter).__name__}")
        table = read_id_table(ids, toolkit, settings_of(segmenter).separator.decode())
        self._set_up(segmenter, table, byte_fallback)
        self._needed += needed_files(ids, "the table of ids")

    def __len__(self) -> int:
        """The highest id plus one, which is the number of rows that an embedding needs."""
        return self._encoding.size

    def id_of(self, piece: str) -> int | None:
        """A piece that the table lacks gets `unk_id`."""
        return self._ids.get(piece, self.unk_id)

    def piece_of(self, id: int) -> str:
        return self._look_up(self._pieces, [id])[0]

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
        """One line's ids, with the start and end tokens on request."""
        encoding, data = self._encoding, checked_text(text)
        if "\n" in text:
            data = without_line_end(text).encode()
        if dropout:
            decimal = encoding.to_ids.run(data, *self._seeds.draws_for(data, dropout, seed, line))
        else:
            decimal = encoding.to_ids.for_text.rewrite(data)
        if self.unk_id is None:
            lookups.refuse_unlisted_pieces(decimal, Block(data, "<text>", 1), encoding.table)
        ids = kernels.list_ids(decimal)
        if bos:
            ids.insert(0, encoding.special("start"))
        if eos:
            ids.append(encoding.special("end"))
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
        """`ids` and `offsets`, where line i is `ids[offsets[i] : offsets[i + 1]]`.

        If `padded`, a row of ids for each line, and the lines' lengths. `max_length` counts the
        start and end tokens, and never cuts them. `line` is the first line's number, or each one's.
        """
        import numpy  # slow to import

        frame = self._encoding.frame(bos, eos, max_length)
        lines = self._encode_lines(joined(texts), frame, dropout, seed, line, workers)
        ids = numpy.frombuffer(lines.ids(4), "<u4").astype(numpy.int64)
        if not padded:
            offsets = lines.offsets(0, 1) + lines.total().to_bytes(8, "little")
            return ids, numpy.frombuffer(offsets, "<i8").astype(numpy.int64)
        lengths = numpy.frombuffer(lines.lengths(), "<u4").astype(numpy.int64)
        is_id = numpy.arange(lengths.max(initial=0)) < lengths[:, None]
        # Marian has no padding token, and pads with its end token.
        pads_with_end = self.pad_id is None and self.eos_id is not None
        padding = self._encoding.special("end" if pads_with_end else "padding")
        rows = numpy.full(is_id.shape, padding, numpy.int64)
        rows[is_id] = ids
        return rows, lengths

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
        """Encode a source in bounded memory. The formats `npy` and `fairseq` add to the name."""
        if format not in FORMATS:
            raise ArgumentError(f"the format must be one of {', '.join(FORMATS)}, not {format!r}")
        frame = self._encoding.frame(
            bos, eos or (format in DATA_SETS and DATA_SETS[format].ends_lines)
        )
        draws = (dropout, seed_for(dropout, seed))
        encode_file(
            self._encoding, source, destination, format, frame, draws, workers, self._needed
        )

    def pieces(
        self, text: str, *, dropout: float = 0.0, seed: int | None = None, line: int | None = None
    ) -> list[Piece]:
        """Each piece's `id` and `text`, its `word` from 0, and its span from `start` to `end`."""
        encoding, text = self._encoding, without_line_end(text)
        draws = self._seeds.draws_for(data := checked_text(text), dropout, seed, line)
        spans = spans_of(text, encoding.to_marked_pieces.run(data, *draws), encoding.settings)
        ids = self.encode(text, dropout=dropout, seed=draws[1], line=draws[2])
        return [
            Piece(id=number, text=span.text, word=span.word, start=span.start, end=span.end)
            for number, span in zip(ids, spans, strict=True)
        ]

    def decode(self, ids: Iterable[int]) -> str:
        """The line that a list or an array of ids spells. Padding, start and end are skipped."""
        pieces = self._look_up(self._pieces_to_decode, _as_list(ids))
        return self._restore(" ".join(filter(None, pieces)).encode()).decode()

    def decode_batch(self, ids: Iterable[Any], offsets: Iterable[int] | None = None) -> list[str]:
        """A line for each row of ids. It also takes either pair that `encode_batch` returns."""
        rows = _as_list(ids)
        if offsets is None:
            return [*map(self.decode, rows)]
        ends = _as_list(offsets)
        if getattr(ids, "ndim", 1) == 2 or (rows and isinstance(rows[0], Iterable)):
            return [self.decode(row[:length]) for row, length in zip(rows, ends, strict=True)]
        if ends != sorted(ends) or not all(0 <= end <= len(rows) for end in ends):
            raise ArgumentError(f"`offsets` must rise, from 0 to at most {len(rows)}")
        return [self.decode(rows[start:end]) for start, end in pairwise(ends)]

    def decode_file(
        self, source: Source, destination: Destination, *, workers: int | None = None
    ) -> None:
        """Undo the text format of `encode_file`."""
        lookup, table, settings = self._piece_lookup, self._encoding.table, self._encoding.settings
        restore = self._restorer_for(name_of(source))

        def decode(block: Block) -> Rewritten:
            pieces = lookups.look_up_pieces(lookup, block, table)
            advice = (
                lookups.advice_on_decoding(pieces, settings, block.name)
                if block.line == 1
                else None
            )
            return Rewritten(keeping_last_line(block.data, restore(pieces)), advice)

        rewrite_file(source, destination, decode, workers, needed=self._needed)

    def __getstate__(self) -> State:
        name, entries = self._encoding.table.name, self._encoding.table.entries
        return versioned(
            segmenter=self.segmenter, name=name, entries=entries, byte_fallback=self._byte_fallback
        )

    def __setstate__(self, state: State) -> None:
        state = upgraded(state)
        table = IdTable(state["name"], state["entries"])
        self._set_up(state["segmenter"], table, state["byte_fallback"])

    def _set_up(self, segmenter: Segmenter, table: IdTable, byte_fallback: bool) -> None:
        settings = settings_of(segmenter)
        if byte_fallback or settings.byte_fallback:
            settings = lookups.falling_back_on(table, settings)
        self.segmenter, self._byte_fallback = segmenter, byte_fallback
        self._encoding = Encoding(settings, pipeline_of(segmenter).merges, table)
        self._seeds = Seeds()
        self._restore, self._needed = self._restorer_for("<ids>"), files_needed_by(segmenter)
        self.unk_id, self.pad_id, self.bos_id, self.eos_id = map(
            self._encoding.specials.get, ["unknown", "padding", "start", "end"]
        )

    def _encode_lines(
        self,
        text: bytes,
        frame: Frame,
        dropout: float,
        seed: int | None,
        line: int | Iterable[int] | None,
        workers: int | None,
    ) -> kernels.IdLines:
        encoding, parts = self._encoding, list[bytes]()
        blocks: Iterable[Task[Block]]
        if isinstance(line, Iterable):
            numbers, lines = [*map(line_number, _as_list(line))], text.split(b"\n")[:-1]
            if len(numbers) != len(lines):
                raise ArgumentError(f"`line` has {len(numbers)} numbers for {len(lines)} lines")
            pairs = zip(lines, numbers, strict=True)
            blocks = (ready(Block(x + b"\n", "<text>", number), len(x)) for x, number in pairs)
            seed = seed_for(dropout, seed)
        else:
            _, seed, first = (
                self._seeds.draws_for(text, dropout, seed, line) if dropout else (0, 0, 1)
            )
            blocks = split_blocks(text, first)
        encode = partial(encoding.decimal_ids, dropout=dropout, seed=seed)
        for_each_block(blocks, encode, parts.append, workers, bool(encoding.settings.glossaries))
        return kernels.IdLines(b"".join(parts), *frame)

    def _restorer_for(self, name: str) -> Callable[[bytes], bytes]:
        settings = self._encoding.settings
        return restorer(
            settings.separator.decode(), settings.byte_fallback, settings.codes.raw, name
        )

    def _look_up(self, pieces: dict[int, str], ids: list[int]) -> list[str]:
        try:
            return [pieces[operator.index(number)] for number in ids]
        except KeyError as error:
            raise BpeError(f"{error} is no id of {self._encoding.table.name}") from None

    @cached_property
    def _ids(self) -> dict[str, int]:
        return dict(self._encoding.table.entries)

    @cached_property
    def _pieces(self) -> dict[int, str]:
        return {number: piece for piece, number in self._encoding.table.entries}

    @cached_property
    def _pieces_to_decode(self) -> dict[int, str]:
        return lookups.pieces_to_decode(self._encoding.table)

    @cached_property
    def _piece_lookup(self) -> kernels.Lookup:
        return lookups.piece_lookup(self._encoding.table)


def _as_list(numbers: Iterable[Any]) -> list[Any]:
    """An array or a tensor is far quicker to convert whole than number by number."""
    return list(numbers.tolist() if hasattr(numbers, "tolist") else numbers)
