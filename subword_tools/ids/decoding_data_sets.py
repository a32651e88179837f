"""Turns a binary data set of ids, as `data_sets.py` writes them, back into text.

Both formats have a file with all the ids, and an index that says where each line ends. They are
read a block of lines at a time, and NumPy looks up all the ids of a block at once.
"""

import codecs
import os
import struct
from collections.abc import Callable, Iterator, Sequence
from typing import Any, BinaryIO, NamedTuple

from subword_tools.errors import ArgumentError, BpeError
from subword_tools.files.reading import blocks
from subword_tools.files.reading.inputs import Input, is_descriptor, name_of, path_of
from subword_tools.files.reading.word_regex import word_selector
from subword_tools.files.threads.workers import Task, process_in_order, ready
from subword_tools.files.writing.outputs import Destination, open_output
from subword_tools.files.writing.overwriting import Needed
from subword_tools.forks import importing
from subword_tools.ids.data_sets import DATA_SETS, FAIRSEQ_HEADER, FAIRSEQ_MAGIC
from subword_tools.ids.decoding import Decoding

with importing():
    import numpy  # slow to import, so this module is itself imported on first use
    from numpy.typing import NDArray

# fairseq's codes for its integer types. The codes 6 and 7 are for floating point.
_FAIRSEQ_TYPES = {1: "u1", 2: "i1", 3: "<i2", 4: "<i4", 5: "<i8", 8: "<u2", 9: "<u4", 10: "<u8"}
_TEXT_PER_ID = 8  # a generous guess at the bytes of text that an id becomes
_REMEDY = "copy or write both files of the data set again"


def decode_data_set(
    decoding: Decoding,
    source: Input,
    destination: Destination,
    format: str,
    workers: int | None,
    needed: Sequence[Needed],
) -> None:
    """Write the text that a binary data set of ids stands for, in bounded memory.

    The data set is read twice. The first pass only checks it, which is quick, so that a fault
    leaves no output even in a stream.
    """
    paths = _paths_to_read(source, format)
    inputs = [Needed(path, "an input") for path in paths]
    piece_array = _PieceArray(decoding)
    select_words = word_selector(source)

    def tasks() -> Iterator[Task[Lines]]:
        for lines in reader.blocks():
            if source.progress:
                source.progress(lines.ids.nbytes)
            yield ready(lines, len(lines.ids) * _TEXT_PER_ID + len(lines.ends))

    def decode(lines: Lines) -> bytes:
        pieces = blocks.Block(piece_array.pieces_of(lines), lines.name, lines.line)
        text = decoding.restore_block(pieces)
        return select_words(text) if select_words else text

    read_headers = _npy_reader if format == "npy" else _fairseq_reader
    with open(paths[0], "rb") as ids_file, open(paths[1], "rb") as index_file:
        reader = read_headers(ids_file, index_file)
        with open_output(destination, [*needed, *inputs]) as write:
            for lines in reader.blocks():
                piece_array.rows_of(lines)
            process_in_order(
                tasks(), decode, write, workers, runs_patterns=select_words is not None
            )


def _paths_to_read(source: Input, format: str) -> list[str]:
    """Return the paths of a data set's two files. Refuse a source that cannot be a data set."""
    endings = DATA_SETS[format].endings
    name = path_of(source)
    if name is None or is_descriptor(name):
        raise ArgumentError(
            f"the {format} format is two files, so it cannot come from {name_of(source)}; "
            f"give the name that comes before {' and '.join(endings)}"
        )
    if source.columns is not None:
        raise ArgumentError(f"the {format} format holds one text, so leave out `columns`")
    if codecs.lookup(source.encoding).name != "utf-8" or source.errors != "strict":
        raise ArgumentError(f"the {format} format is not text; leave out `encoding` and `errors`")
    paths = [name + ending for ending in endings]
    if not any(map(os.path.exists, paths)):
        _explain_missing(name, format)
    for path in paths:
        if os.path.exists(path) and not os.path.isfile(path):
            raise BpeError(f"{path}: this is no regular file; {_REMEDY}")
    return paths


def _explain_missing(name: str, format: str) -> None:
    """Say why a data set was not found, if its name has an ending too many or another format."""
    for other in DATA_SETS.values():
        if all(os.path.exists(name + ending) for ending in other.endings):
            raise BpeError(f"{name}: the data set's format is {other.format}, not {format}")
    for other in DATA_SETS.values():
        for ending in other.endings:
            if name.endswith(ending):
                raise ArgumentError(
                    f"{name} is one file of a data set in the {other.format} format; give the "
                    f"name without {ending}, which is {name.removesuffix(ending)}"
                )


class Lines(NamedTuple):
    """The ids of some whole lines."""

    ids: NDArray[Any]
    ends: NDArray[Any]  # for each line, the position in `ids` that follows its last id
    name: str  # of the file of ids
    line: int  # the number of the first line

    def place(self, position: int) -> str:
        """Return `file:line` for the id at this position, to show in a message."""
        lines_before = int(self.ends.searchsorted(position, side="right"))
        return f"{self.name}:{self.line + lines_before}"


class _StoredArray(NamedTuple):
    """A flat array of integers in an open file."""

    file: BinaryIO
    start: int  # in bytes
    number_type: numpy.dtype[Any]
    length: int

    @property
    def end(self) -> int:
        """The position of the byte that follows the array."""
        return self.start + self.length * self.number_type.itemsize

    def read(self, first: int, most: int) -> NDArray[Any]:
        """Return `most` numbers from position `first` on, or as many as the array has left."""
        width = self.number_type.itemsize
        size = min(most, self.length - first) * width
        self.file.seek(self.start + first * width)
        data = self.file.read(size)
        if len(data) < size:
            raise BpeError(f"{self.file.name}: the file shrank while it was read; run this again")
        return numpy.frombuffer(data, self.number_type)

    def check_ends_file(self) -> None:
        """Raise an error unless the file ends where the array does."""
        size = os.fstat(self.file.fileno()).st_size
        if size != self.end:
            raise BpeError(
                f"{self.file.name}: the file has {size} bytes, but its header promises "
                f"{self.end}, so it is cut short or damaged; {_REMEDY}"
            )


class _Reader(NamedTuple):
    """An open data set, whose headers have been read and checked."""

    ids: _StoredArray
    index_name: str
    # Yields the position that follows each line's last id, for a given number of lines at a time.
    line_ends: Callable[[int], Iterator[NDArray[Any]]]

    def blocks(self) -> Iterator[Lines]:
        """Yield every line, in blocks. Raise an error if the index does not fit the ids."""
        block_length = max(blocks.BLOCK_SIZE // _TEXT_PER_ID, 1)
        position = 0  # of the next line's first id
        line = 1
        for ends in self.line_ends(block_length):
            if ends[0] < position or (ends[1:] < ends[:-1]).any():
                raise _damaged(self.index_name, "a line ends before it starts")
            if ends[-1] > self.ids.length:
                raise self._mismatch("more")
            while len(ends):
                lines_that_fit = int(ends.searchsorted(position + block_length, side="right"))
                count = max(lines_that_fit, 1)  # a long line is a block by itself
                end = int(ends[count - 1])
                ids = self.ids.read(position, end - position)
                yield Lines(ids, ends[:count] - position, self.ids.file.name, line)
                ends = ends[count:]
                position = end
                line += count
        if position < self.ids.length:
            raise self._mismatch("fewer")

    def _mismatch(self, more_or_fewer: str) -> BpeError:
        """Return the error for an index that counts more ids than there are, or fewer."""
        return BpeError(
            f"{self.index_name}: its lines have {more_or_fewer} ids than the {self.ids.length} in "
            f"{self.ids.file.name}, so a file is cut short or the two are no pair; {_REMEDY}"
        )


def _damaged(name: str, problem: str) -> BpeError:
    """Return the error for a damaged file of a data set."""
    return BpeError(f"{name}: {problem}, so the file is damaged; {_REMEDY}")


def _npy_reader(ids_file: BinaryIO, index_file: BinaryIO) -> _Reader:
    """Start to read two NumPy arrays, in which line i is `ids[offsets[i] : offsets[i + 1]]`."""
    ids = _npy_array(ids_file)
    offsets = _npy_array(index_file)
    if offsets.read(0, 1).tolist() != [0]:
        raise BpeError(
            f"{index_file.name}: the offsets do not start with 0; save where each line "
            "starts, and then the number of ids"
        )

    def line_ends(at_once: int) -> Iterator[NDArray[Any]]:
        for first in range(1, offsets.length, at_once):
            yield offsets.read(first, at_once).astype(numpy.int64)

    return _Reader(ids, index_file.name, line_ends)


def _npy_array(file: BinaryIO) -> _StoredArray:
    """Read the header of a `.npy` file, which must hold a flat array of integers."""
    npy: Any = numpy.lib.format
    try:
        version = npy.read_magic(file)
        read_header = npy.read_array_header_1_0 if version == (1, 0) else npy.read_array_header_2_0
        shape, _, number_type = read_header(file)
    except OSError:
        raise
    except Exception:  # the header is parsed as Python, which can fail in many ways
        raise BpeError(f"{file.name}: this is no NumPy array, or is damaged; {_REMEDY}") from None
    if len(shape) != 1 or number_type.kind not in "iu":
        raise BpeError(
            f"{file.name}: the array has the type {number_type} and the shape {shape}; "
            "save a flat array of integers"
        )
    array = _StoredArray(file, file.tell(), number_type, shape[0])
    array.check_ends_file()
    return array


def _fairseq_reader(ids_file: BinaryIO, index_file: BinaryIO) -> _Reader:
    """Start to read fairseq's ids, and its index of every line's length and then byte offset."""
    name = index_file.name
    if index_file.read(len(FAIRSEQ_MAGIC)) != FAIRSEQ_MAGIC:
        raise BpeError(
            f"{name}: this is no index in fairseq's mmap format; write the data set again, with "
            "fairseq's default mmap"
        )
    try:
        version, type_code, lines = FAIRSEQ_HEADER.unpack(index_file.read(FAIRSEQ_HEADER.size))
    except struct.error:
        raise _damaged(name, "the header is cut short") from None
    if version != 1:
        raise _damaged(name, f"the header gives the version {version}, and not 1")
    if type_code not in _FAIRSEQ_TYPES:
        raise BpeError(
            f"{name}: the type {type_code} is none of fairseq's integer types; "
            "give a data set of ids"
        )
    all_lengths = _StoredArray(index_file, index_file.tell(), numpy.dtype("<i4"), lines)
    offsets = _StoredArray(index_file, all_lengths.end, numpy.dtype("<i8"), lines)
    offsets.check_ends_file()

    id_type = numpy.dtype(_FAIRSEQ_TYPES[type_code])
    id_count, spare_bytes = divmod(os.fstat(ids_file.fileno()).st_size, id_type.itemsize)
    if spare_bytes:
        raise BpeError(
            f"{ids_file.name}: the file ends inside an id, so it is cut short or is not the "
            f"one that {name} describes; {_REMEDY}"
        )

    def line_ends(at_once: int) -> Iterator[NDArray[Any]]:
        ids_before = 0
        for first in range(0, lines, at_once):
            lengths = all_lengths.read(first, at_once)
            ends = ids_before + lengths.cumsum(dtype=numpy.int64)
            byte_offsets = (ends - lengths) * id_type.itemsize
            if (byte_offsets != offsets.read(first, at_once)).any():
                raise _damaged(name, "the lines' lengths and offsets disagree")
            yield ends
            ids_before = int(ends[-1])

    return _Reader(_StoredArray(ids_file, 0, id_type, id_count), name, line_ends)


class _PieceArray:
    """A model's pieces in a NumPy array, so that many ids can be turned into pieces at once."""

    def __init__(self, decoding: Decoding) -> None:
        pieces = decoding.pieces_to_write
        ids = sorted(pieces)
        spaced = [pieces[number] + " " if pieces[number] else "" for number in ids]
        self._table_name = decoding.table.name
        self._ids = numpy.array(ids, numpy.int64)
        self._skips_ids = ids[-1] >= len(ids)
        self._texts = numpy.array([*spaced, "\n"], object)

    def rows_of(self, lines: Lines) -> NDArray[Any]:
        """Return where each id's piece is in the array. Refuse a number that is no id."""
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
        """Replace each id of the lines by its piece, with spaces between them."""
        rows = numpy.insert(self.rows_of(lines), lines.ends, -1)  # the last text is a line end
        text = "".join(self._texts[rows].tolist())
        return text.encode().replace(b" \n", b"\n")
