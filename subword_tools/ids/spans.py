"""Finds where in a line each of its pieces came from."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypedDict

from subword_tools.engine import kernels
from subword_tools.engine.draws import Draws
from subword_tools.engine.marks import Marked
from subword_tools.files.blocks import Block
from subword_tools.ids.encoding import Encoding
from subword_tools.spelling.byte_fallback import byte_of


class Piece(TypedDict):
    """A piece of a line, with its id and its place."""

    id: int
    text: str  # as it is written, with its separators
    word: int  # the index of its word, from 0
    start: int  # the piece stands for `line[start:end]`
    end: int


def pieces_of(line: str, encoding: Encoding, draws: Draws) -> Iterator[Piece]:
    """Segment a line, and yield each piece with its place in the line.

    A piece that stands for no text, such as <C>, has an empty span. Each byte piece spans the whole
    character that it is a part of.
    """
    spelling = encoding.settings.spelling
    data = line.encode()
    marked = encoding.to_marked_pieces.run(data, draws)
    ids = encoding.look_up.rewrite(marked)
    encoding.check(ids, Block(data, "<text>", 1))
    pieces = map(Marked.parse, _split(marked))

    word = -1
    end = 0
    word_goes_on = False
    numbers = iter(kernels.list_ids(ids))
    for piece in pieces:
        is_first = word < 0
        if is_first or not (word_goes_on or piece.before):
            word += 1
            end = spelling.start_of_word(line, None if is_first else end)
        byte = byte_of(piece) if spelling.byte_fallback else None
        if byte is None:
            start = end
            end = start + spelling.length_in_line(piece)
        elif _continues_a_character(byte):
            start = end - 1
        else:
            start = end
            end = start + 1
        word_goes_on = bool(piece.after) or start == end
        # A separator that holds a space is written as a piece of its own, with an empty span.
        for text in _split(piece.written(spelling.separator_bytes)):
            yield Piece(id=next(numbers), text=text.decode(), word=word, start=start, end=end)
            start = end


def _split(pieces: bytes) -> Iterator[bytes]:
    """Yield the pieces of a line. `bytes.split` would also cut at a tab."""
    return filter(None, pieces.replace(b"\r", b" ").split(b" "))


def _continues_a_character(byte: int) -> bool:
    return 0x80 <= byte < 0xC0
