"""Undoing segmentation."""

from __future__ import annotations

import re
from collections.abc import Callable

from subword_tools.engine import kernels
from subword_tools.engine.marks import CUT, KEEP
from subword_tools.fallback import join_pieces
from subword_tools.inputs import Source, name_of
from subword_tools.outputs import Destination, open_output
from subword_tools.parallel import process_in_order
from subword_tools.selecting import read_cells, word_selector

_WORD = re.compile(rb"[^ \r]+")


def remove_bpe(text: str, *, separator: str = "@@", byte_fallback: bool = False) -> str:
    """Join the pieces of each word: `lo@@ w` -> `low`."""
    return _joiner(separator, byte_fallback, "<text>")(text.encode()).decode()


def remove_bpe_file(
    source: Source,
    destination: Destination,
    *,
    separator: str = "@@",
    byte_fallback: bool = False,
    workers: int | None = None,
) -> None:
    """As `remove_bpe`, for a whole source, in bounded memory."""
    join = _joiner(separator, byte_fallback, name_of(source))
    select = word_selector(source)  # words are whole only once their pieces are joined
    with open_output(destination) as write:
        process_in_order(
            read_cells(source, live=True),
            lambda block: block._replace(data=join(block.data)),
            lambda block: write(block.put_back(select(block.data))),
            workers,
        )


def encode_separator(separator: str, byte_fallback: bool = False) -> bytes:
    if "\n" in separator or "\r" in separator:
        raise ValueError("the separator cannot hold CR or LF, which would add lines")
    if byte_fallback and (not separator or " " in separator):
        raise ValueError("byte fallback needs a separator that is not empty and holds no space")
    return separator.encode()


def first_unrestorable(text: bytes, segmented: bytes, separator: bytes) -> int | None:
    """The index of the first line that `remove_bpe` would not give back.

    That takes a word that ends in the separator, so nearly every block is passed at a glance.
    """
    if not separator or separator[:1] not in text:
        return None
    text = text.replace(CUT, b"").replace(KEEP, b"")
    if len(kernels.remove_separator(text, separator)) == len(text):
        return None
    restored = kernels.remove_separator(segmented, separator)
    for index, (line, back) in enumerate(
        zip(text.split(b"\n"), restored.split(b"\n"), strict=True)
    ):
        if line != back and _WORD.findall(line) != _WORD.findall(back):
            return index
    return None


def _joiner(separator: str, byte_fallback: bool, name: str) -> Callable[[bytes], bytes]:
    if not separator:
        raise ValueError("the separator cannot be empty: nothing would show where words were cut")
    encoded = encode_separator(separator, byte_fallback)
    if byte_fallback:
        return lambda text: join_pieces(text, encoded, name)
    return lambda text: kernels.remove_separator(text, encoded)
