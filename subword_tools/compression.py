"""Compressed files, which are known by their names alone."""

import os
from typing import BinaryIO, Literal

_FORMATS = {".gz": "gz", ".bz2": "bz2", ".xz": "xz", ".zst": "zst"}


def compression_of(name: str) -> str | None:
    return _FORMATS.get(os.path.splitext(name)[1].lower())


def through_compression(file: BinaryIO, name: str, mode: Literal["rb", "wb"]) -> BinaryIO:
    """The file itself, or a layer over it that must be closed before it is."""
    format = compression_of(name)
    if not format:
        return file
    from xopen import xopen  # slow to import

    # With threads, xopen would start other programs, whose failures and signals we cannot see.
    layer = xopen(file, mode, format=format, threads=0)
    if mode == "wb":
        getattr(layer, "raw", layer).write(b"")  # or zstd writes no archive at all for no lines
    return layer
