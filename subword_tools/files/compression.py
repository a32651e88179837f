"""Compressed files. The ending of a file's name says whether it is one."""

import os
import sys
from collections.abc import Iterator
from io import BufferedReader
from typing import Any, BinaryIO

from subword_tools.errors import BpeError
from subword_tools.forks import importing

_FORMATS = {".gz": "gz", ".bz2": "bz2", ".xz": "xz", ".zst": "zst"}


def compression_of(name: str) -> str | None:
    """Return the format that a name's ending shows, such as `gz`, or None for a plain file."""
    return _FORMATS.get(os.path.splitext(name)[1].lower())


def without_compression(name: str) -> str:
    """Return the name without a compression's ending: `vocab.json.gz` gives `vocab.json`."""
    return os.path.splitext(name)[0] if compression_of(name) else name


def compressing(file: BinaryIO, name: str) -> "BinaryIO | _Compressor":
    """Return a layer that compresses into the file, or the file itself if its name is plain.

    Close the layer before the file.
    """
    compression = compression_of(name)
    if compression is None:
        return file
    if compression == "zst":
        return _Compressor(_zstd_with_checksum(file))
    return _Compressor(_xopen(file, "wb", name))


class _Compressor:
    """Passes data on in equal portions, because gzip's bytes depend on where its input is cut."""

    PORTION = 1 << 18

    def __init__(self, layer: Any) -> None:
        self.layer = layer
        self.held = bytearray()

    def write(self, data: bytes) -> None:
        self.held += data
        while len(self.held) >= self.PORTION:
            self.layer.write(self.held[: self.PORTION])
            del self.held[: self.PORTION]

    def close(self) -> None:
        if not self.layer.closed:
            with self.layer:
                self.layer.write(self.held)  # even if empty, or zstd would write no archive


def _zstd_with_checksum(file: BinaryIO) -> Any:
    """Return a zstd layer that writes a checksum, which xopen has no way to ask for.

    Without a checksum, a damaged file can decompress to the wrong text with no error.
    """
    with importing():
        if sys.version_info >= (3, 14):
            from compression import zstd
        else:
            from backports import zstd
    return zstd.open(file, "wb", options={zstd.CompressionParameter.checksum_flag: 1})


def decompressed(file: BufferedReader, name: str, size: int) -> Iterator[bytes]:
    """Yield the content of a compressed file, in chunks of at most `size` bytes."""
    try:
        if not file.peek(1):  # gzip would accept this, but no valid archive has 0 bytes
            raise EOFError("the file is empty")
        if compression_of(name) in ("xz", "bz2"):
            yield from _every_stream(file, name, size)
        else:
            with _xopen(file, "rb", name) as archive:
                while chunk := archive.read(size):
                    yield chunk
    except MemoryError:
        raise
    except Exception as error:  # each decompressor has error classes of its own
        raise BpeError(
            f"{name}: cannot decompress it ({error}); check that it is whole and rightly named"
        ) from error


def _xopen(file: BinaryIO, mode: Any, name: str) -> BinaryIO:
    with importing():
        from xopen import xopen  # slow to import

    # `threads=0` keeps the work in this process. Otherwise xopen would start other programs, whose
    # failures and signals we cannot see.
    layer: BinaryIO = xopen(file, mode, format=compression_of(name), threads=0)
    return layer


def _every_stream(file: BinaryIO, name: str, size: int) -> Iterator[bytes]:
    """Yield the content of an xz or bz2 file, which may be several archives joined end to end.

    `lzma.open` and `bz2.open` would end silently at padding, or at damage after the first stream.
    """
    with importing():  # slow to import
        from bz2 import BZ2Decompressor
        from lzma import LZMADecompressor

    data = file.read(size)
    while data:
        stream = LZMADecompressor() if compression_of(name) == "xz" else BZ2Decompressor()
        while not stream.eof:
            if stream.needs_input and not data:
                data = file.read(size)
                if not data:
                    raise EOFError("it ends too early")
            yield stream.decompress(data, size)
            data = b""
        # NULs may pad one stream from the next.
        data = stream.unused_data.lstrip(b"\0")
        while not data and (more := file.read(size)):
            data = more.lstrip(b"\0")
