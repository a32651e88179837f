"""Converts text to UTF-8 as it is read, from whatever encoding the user named."""

import codecs
from collections.abc import Iterable, Iterator

from subword_tools.errors import BpeError
from subword_tools.files.reading.inputs import Input, name_of


def is_plain_utf8(how: Input) -> bool:
    """Return True if an input is to be read as strict UTF-8, and so needs no converting."""
    return codecs.lookup(how.encoding).name == "utf-8" and how.errors == "strict"


def as_utf8(chunks: Iterable[bytes | str], how: Input, remedy: str) -> Iterator[bytes]:
    """Yield the chunks as UTF-8, and report progress. `remedy` ends the message of an error.

    Plain UTF-8 passes through unchecked, because checking it a block at a time is much faster.
    """
    plain = is_plain_utf8(how)
    decoder = codecs.getincrementaldecoder(how.encoding)(how.errors)
    line = 1

    def decode(chunk: bytes, final: bool = False) -> str:
        nonlocal line
        state = decoder.getstate()
        try:
            text = decoder.decode(chunk, final)
        except UnicodeError as error:
            if len(chunk) <= 1:
                raise undecodable(f"{name_of(how)}:{line}", how.encoding, error, remedy) from None
            decoder.setstate(state)  # go again by halves, to count the lines before the fault
            middle = len(chunk) // 2
            return decode(chunk[:middle]) + decode(chunk[middle:])
        line += text.count("\n")
        return text

    for chunk in chunks:
        if how.progress:
            how.progress(len(chunk))
        if isinstance(chunk, bytes) and plain:
            yield chunk
        else:
            text = chunk if isinstance(chunk, str) else decode(chunk)
            yield text.encode(errors="surrogatepass")  # the block's check reports a surrogate
    yield decode(b"", final=True).encode(errors="surrogatepass")


def undecodable(place: str, encoding: str, error: UnicodeError, remedy: str) -> BpeError:
    """Return the error for bytes that the encoding does not allow."""
    if isinstance(error, UnicodeDecodeError):
        byte = error.object[error.start]
        return BpeError(f"{place}: byte {byte:#04x} is not {encoding} text; {remedy}")
    return BpeError(f"{place}: not {encoding} text ({error}); {remedy}")
