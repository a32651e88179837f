"""Ids on disk as binary data sets: NumPy's arrays, or what `fairseq-preprocess` writes.

Each starts with a header that holds its size, so the header is written again at the end.
"""

from __future__ import annotations

import os
import struct
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import NamedTuple

from subword_tools.engine import kernels
from subword_tools.files.outputs import outputs_together

Append = Callable[["kernels.IdLines"], None]


@contextmanager
def _npy_files(paths: list[str], table_size: int) -> Iterator[Append]:
    """Line i is `ids[offsets[i] : offsets[i + 1]]`."""
    width = 2 if table_size <= 1 << 16 else 4
    total = lines = 0

    def append(some: kernels.IdLines) -> None:
        nonlocal total, lines
        ids.write(some.ids(width))
        offsets.write(some.offsets(total, 1))
        total, lines = total + some.total(), lines + len(some)

    with outputs_together(paths) as (ids, offsets):
        for output in ids, offsets:
            output.write(_npy_header("", 0))
        yield append
        offsets.write(struct.pack("<q", total))
        ids.replace_start(_npy_header(f"<u{width}", total))
        offsets.replace_start(_npy_header("<i8", lines + 1))


def _npy_header(kind: str, count: int) -> bytes:
    """Version 1.0 of the format, always in 128 bytes."""
    fields = f"{{'descr': '{kind}', 'fortran_order': False, 'shape': ({count},), }}"
    return b"\x93NUMPY\1\0" + struct.pack("<H", 118) + fields.ljust(117).encode() + b"\n"


@contextmanager
def _fairseq_files(paths: list[str], table_size: int) -> Iterator[Append]:
    """The index lists every line's length, and only then every offset, so the offsets wait."""
    import tempfile  # slow to import

    width, type_code = (2, 8) if table_size < 65500 else (4, 9)
    total = lines = 0

    def header() -> bytes:
        return b"MMIDIDX\0\0" + struct.pack("<QBQ", 1, type_code, lines)

    def append(some: kernels.IdLines) -> None:
        nonlocal total, lines
        ids.write(some.ids(width))
        index.write(some.lengths())
        offsets.write(some.offsets(total * width, width))
        total, lines = total + some.total(), lines + len(some)

    folder = os.path.dirname(os.path.realpath(paths[0]))  # the temporary folder may be in memory
    with outputs_together(paths) as (ids, index), tempfile.TemporaryFile(dir=folder) as offsets:
        index.write(header())
        yield append
        offsets.seek(0)
        while chunk := offsets.read(1 << 20):
            index.write(chunk)
        index.replace_start(header())


class DataSet(NamedTuple):
    endings: tuple[str, ...]  # of its files' names
    open: Callable[[list[str], int], AbstractContextManager[Append]]
    ends_lines: bool = False  # it always has the end token after a line


DATA_SETS = {
    "npy": DataSet((".ids.npy", ".offsets.npy"), _npy_files),
    "fairseq": DataSet((".bin", ".idx"), _fairseq_files, ends_lines=True),
}
