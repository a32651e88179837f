"""Reads the binary data sets of `data_sets.py`, a block of lines at a time.

Both formats have a file with all the ids, and an index that says where each line ends.
"""

from __future__ import annotations

import codecs
import os
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, BinaryIO, NamedTuple

from subword_tools.errors import ArgumentError, BpeError
from subword_tools.files.reading import blocks
from subword_tools.files.reading.inputs import Input, is_descriptor, name_of, path_of
from subword_tools.forks import importing
from subword_tools.ids.data_sets import DATA_SETS, FAIRSEQ_HEADER, FAIRSEQ_MAGIC

with importing():
    import numpy  # slow to import, so this module is itself imported on first use

if TYPE_CHECKING:
    from numpy.typing import NDArray

# fairseq's codes for its integer types. The codes 6 and 7 are for floating point.
_FAIRSEQ_TYPES = {1: "u1", 2: "i1", 3: "<i2", 4: "<i4", 5: "<i8", 8: "<u2", 9: "<u4", 10: "<u8"}
_TEXT_PER_ID = 8  # a generous guess at the bytes of text that an id becomes
_REMEDY = "copy or write both files of the data set again"


class Lines(NamedTuple):
    """The ids of some whole lines."""

    ids: NDArray[Any]
    ends: NDArray[Any]  # for each line, the position in `ids` that follows its last id
    name: str  # of the file of ids
    line: int  # the number of the first line

    @property
    def text_size(self) -> int:
        """About how many bytes of text the lines spell."""
        return len(self.ids) * _TEXT_PER_ID + len(self.ends)

    def place(self, position: int) -> str:
        """Return `file:line` for the id at this position."""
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
        size = _size_of(self.file)
        if size != self.end:
            raise BpeError(
                f"{self.file.name}: the file has {size} bytes, but its header promises "
                f"{self.end}, so it is cut short or damaged; {_REMEDY}"
            )


class Reader:
    """An open data set. Each format's subclass reads the headers, and the ends of the lines."""

    ids: _StoredArray

    def __init__(self, ids_file: BinaryIO, index_file: BinaryIO) -> None:
        self._ids_name = ids_file.name
        self._index_name = index_file.name

    def blocks(self) -> Iterator[Lines]:
        """Yield every line, in blocks. Raise an error if the index does not fit the ids."""
        block_length = max(blocks.BLOCK_SIZE // _TEXT_PER_ID, 1)
        position = 0  # of the next line's first id
        line = 1
        for ends in self._line_ends(block_length):
            if ends[0] < position or (ends[1:] < ends[:-1]).any():
                raise self._damaged_index("a line ends before it starts")
            if ends[-1] > self.ids.length:
                raise self._mismatch("more")
            while len(ends):
                lines_that_fit = int(ends.searchsorted(position + block_length, side="right"))
                count = max(lines_that_fit, 1)  # a long line is a block by itself
                end = int(ends[count - 1])
                ids = self.ids.read(position, end - position)
                yield Lines(ids, ends[:count] - position, self._ids_name, line)
                ends = ends[count:]
                position = end
                line += count
        if position < self.ids.length:
            raise self._mismatch("fewer")

    def _line_ends(self, at_once: int) -> Iterator[NDArray[Any]]:
        """Yield the position that follows each line's last id, for `at_once` lines at a time."""
        raise NotImplementedError

    def _damaged_index(self, problem: str) -> BpeError:
        return BpeError(f"{self._index_name}: {problem}, so the file is damaged; {_REMEDY}")

    def _mismatch(self, more_or_fewer: str) -> BpeError:
        return BpeError(
            f"{self._index_name}: its lines have {more_or_fewer} ids than the {self.ids.length} in "
            f"{self._ids_name}, so a file is cut short or the two are no pair; {_REMEDY}"
        )


class _NpyReader(Reader):
    """Reads two arrays, in which line i is `ids[offsets[i] : offsets[i + 1]]`."""

    def __init__(self, ids_file: BinaryIO, index_file: BinaryIO) -> None:
        super().__init__(ids_file, index_file)
        self.ids = _npy_array(ids_file)
        self._offsets = _npy_array(index_file)
        if self._offsets.read(0, 1).tolist() != [0]:
            raise BpeError(
                f"{index_file.name}: the offsets do not start with 0; save where each line "
                "starts, and then the number of ids"
            )

    def _line_ends(self, at_once: int) -> Iterator[NDArray[Any]]:
        for first in range(1, self._offsets.length, at_once):
            yield self._offsets.read(first, at_once).astype(numpy.int64)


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


class _FairseqReader(Reader):
    """Reads bare ids, and an index with every line's length and then every line's byte offset."""

    def __init__(self, ids_file: BinaryIO, index_file: BinaryIO) -> None:
        super().__init__(ids_file, index_file)
        if index_file.read(len(FAIRSEQ_MAGIC)) != FAIRSEQ_MAGIC:
            raise BpeError(
                f"{index_file.name}: this is no index in fairseq's mmap format; write the data "
                "set again, with fairseq's default mmap"
            )
        try:
            version, type_code, lines = FAIRSEQ_HEADER.unpack(index_file.read(FAIRSEQ_HEADER.size))
        except struct.error:
            raise self._damaged_index("the header is cut short") from None
        if version != 1:
            raise self._damaged_index(f"the header gives the version {version}, and not 1")
        if type_code not in _FAIRSEQ_TYPES:
            raise BpeError(
                f"{index_file.name}: the type {type_code} is none of fairseq's integer types; "
                "give a data set of ids"
            )
        self._lengths = _StoredArray(index_file, index_file.tell(), numpy.dtype("<i4"), lines)
        self._offsets = _StoredArray(index_file, self._lengths.end, numpy.dtype("<i8"), lines)
        self._offsets.check_ends_file()

        id_type = numpy.dtype(_FAIRSEQ_TYPES[type_code])
        id_count, spare_bytes = divmod(_size_of(ids_file), id_type.itemsize)
        if spare_bytes:
            raise BpeError(
                f"{ids_file.name}: the file ends inside an id, so it is cut short or is not the "
                f"one that {index_file.name} describes; {_REMEDY}"
            )
        self.ids = _StoredArray(ids_file, 0, id_type, id_count)

    def _line_ends(self, at_once: int) -> Iterator[NDArray[Any]]:
        ids_before = 0
        for first in range(0, self._lengths.length, at_once):
            lengths = self._lengths.read(first, at_once)
            ends = ids_before + lengths.cumsum(dtype=numpy.int64)
            byte_offsets = (ends - lengths) * self.ids.number_type.itemsize
            if (byte_offsets != self._offsets.read(first, at_once)).any():
                raise self._damaged_index("the lines' lengths and offsets disagree")
            yield ends
            ids_before = int(ends[-1])


_READERS: dict[str, type[Reader]] = {"npy": _NpyReader, "fairseq": _FairseqReader}


def paths_to_read(source: Input, format: str) -> list[str]:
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
    """Raise an error if the name is that of a single file, or of a data set in another format."""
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


@contextmanager
def open_data_set(paths: list[str], format: str) -> Iterator[Reader]:
    """Open the two files of a data set, and check their headers."""
    ids_path, index_path = paths
    with open(ids_path, "rb") as ids_file, open(index_path, "rb") as index_file:
        yield _READERS[format](ids_file, index_file)


def _size_of(file: BinaryIO) -> int:
    return os.fstat(file.fileno()).st_size
