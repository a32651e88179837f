"""Ids on disk as binary data sets: NumPy's arrays, or what `fairseq-preprocess` writes.

Each data set is two files. A header holds the size of its file, so it is written again at the end.
"""

from __future__ import annotations

import os
import struct
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import NamedTuple

from subword_tools.engine import kernels
from subword_tools.errors import ArgumentError, BpeError
from subword_tools.files.reading.inputs import is_descriptor, path_of
from subword_tools.files.writing.outputs import Destination, Output
from subword_tools.forks import importing

Append = Callable[["kernels.IdLines"], None]

_NPY_HEADER_SIZE = 128  # bytes
_NPY_MAGIC = b"\x93NUMPY\1\0"  # version 1.0 of the format
FAIRSEQ_MAGIC = b"MMIDIDX\0\0"
FAIRSEQ_HEADER = struct.Struct("<QBQ")  # the version, the code of the ids' type, the line count
_FAIRSEQ_TYPE_CODES = {2: 8, 4: 9}  # by the width of an id in bytes: uint16 and uint32


@contextmanager
def _npy_writer(outputs: list[Output], table_size: int) -> Iterator[Append]:
    """Write two NumPy arrays, in which line i is `ids[offsets[i] : offsets[i + 1]]`."""
    ids, offsets = outputs
    width = 2 if table_size <= 1 << 16 else 4
    ids_written = 0
    lines_written = 0

    def append(lines: kernels.IdLines) -> None:
        nonlocal ids_written, lines_written
        ids.write(lines.ids(width))
        offsets.write(lines.offsets(ids_written, 1))
        ids_written += lines.total()
        lines_written += len(lines)

    for output in outputs:
        output.write(bytes(_NPY_HEADER_SIZE))
    yield append
    offsets.write(struct.pack("<q", ids_written))
    ids.replace_start(_npy_header(f"<u{width}", ids_written))
    offsets.replace_start(_npy_header("<i8", lines_written + 1))


def _npy_header(number_type: str, count: int) -> bytes:
    """Return the header of a `.npy` file that holds a flat array, padded to a fixed size."""
    fields = f"{{'descr': '{number_type}', 'fortran_order': False, 'shape': ({count},), }}"
    rest = _NPY_HEADER_SIZE - len(_NPY_MAGIC) - struct.calcsize("<H")
    return _NPY_MAGIC + struct.pack("<H", rest) + fields.ljust(rest - 1).encode() + b"\n"


@contextmanager
def _fairseq_writer(outputs: list[Output], table_size: int) -> Iterator[Append]:
    """Write a data set for fairseq: the ids, and an index of the lines' lengths and offsets.

    The offsets come last in the index, so they wait in a temporary file.
    """
    with importing():
        import tempfile  # slow to import

    ids, index = outputs
    width = 2 if table_size < 65500 else 4
    ids_written = 0
    lines_written = 0

    def header() -> bytes:
        return FAIRSEQ_MAGIC + FAIRSEQ_HEADER.pack(1, _FAIRSEQ_TYPE_CODES[width], lines_written)

    def append(lines: kernels.IdLines) -> None:
        nonlocal ids_written, lines_written
        ids.write(lines.ids(width))
        index.write(lines.lengths())
        offsets.write(lines.offsets(ids_written * width, width))
        ids_written += lines.total()
        lines_written += len(lines)

    # Put the temporary file beside the output, as the system's temporary folder may be in memory.
    folder = os.path.dirname(os.path.realpath(ids.name))
    with tempfile.TemporaryFile(dir=folder) as offsets:
        index.write(header())
        yield append
        if not lines_written:
            raise BpeError(f"{ids.name}: the input is empty, and fairseq opens no empty data set")
        offsets.seek(0)
        while chunk := offsets.read(1 << 20):
            index.write(chunk)
        index.replace_start(header())


class DataSet(NamedTuple):
    """A binary format for the ids of many lines."""

    format: str
    endings: tuple[str, ...]  # of its files' names
    writer: Callable[[list[Output], int], AbstractContextManager[Append]]
    ends_lines: bool = False  # True if the end token always follows a line

    def paths(self, destination: Destination) -> list[str]:
        """Return the paths of the data set's files, which are its name with each ending."""
        name = path_of(destination)
        if name is None or is_descriptor(name):
            raise ArgumentError(
                f"the {self.format} format is two files, so `destination` must give a name"
            )
        names_a_folder = os.path.basename(name) in ("", os.curdir, os.pardir)
        names_a_device = os.path.exists(name) and not (os.path.isfile(name) or os.path.isdir(name))
        if names_a_folder or names_a_device:
            raise ArgumentError(
                f"the {self.format} format adds {' and '.join(self.endings)} to `destination`, so "
                f"give the start of a file's name, such as bin/train, not {name!r}"
            )
        return [name + ending for ending in self.endings]


DATA_SETS = {
    "npy": DataSet("npy", (".ids.npy", ".offsets.npy"), _npy_writer),
    "fairseq": DataSet("fairseq", (".bin", ".idx"), _fairseq_writer, ends_lines=True),
}
