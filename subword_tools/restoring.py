"""Undoing segmentation."""

from __future__ import annotations

import re

from subword_tools.engine import kernels
from subword_tools.engine.marks import CUT, KEEP
from subword_tools.inputs import Block, Source, read_blocks
from subword_tools.outputs import Destination, open_output
from subword_tools.parallel import process_in_order
from subword_tools.selecting import word_selector

_WORD = re.compile(rb"[^ \r]+")


def remove_bpe(text: str, *, separator: str = "@@") -> str:
    """Join the pieces of each word: `lo@@ w` -> `low`."""
    return kernels.remove_separator(text.encode(), _removable(separator)).decode()


def remove_bpe_file(
    source: Source, destination: Destination, *, separator: str = "@@", workers: int | None = None
) -> None:
    """As `remove_bpe`, for a whole source, in bounded memory."""
    removable = _removable(separator)
    select = word_selector(source)  # words are whole only once their pieces are joined

    def restore(block: Block) -> bytes:
        return kernels.remove_separator(block.data, removable)

    with open_output(destination) as write:
        blocks = read_blocks(source, live=True)
        process_in_order(blocks, restore, lambda text: write(select(text)), workers)


def encode_separator(separator: str) -> bytes:
    if "\n" in separator or "\r" in separator:
        raise ValueError("the separator cannot hold CR or LF, which would add lines")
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


def _removable(separator: str) -> bytes:
    if not separator:
        raise ValueError("the separator cannot be empty: nothing would show where words were cut")
    return encode_separator(separator)
