"""Finds where in a line each of its pieces came from."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple, TypedDict

from subword_tools.engine import kernels
from subword_tools.engine.draws import Draws
from subword_tools.engine.marks import Marked
from subword_tools.files.blocks import Block
from subword_tools.ids.encoding import Encoding
from subword_tools.spelling.byte_fallback import byte_of

_SHAPES_REMEMBERED = 1 << 18


class Piece(TypedDict):
    """A piece of a line, with its id and its place."""

    id: int
    text: str  # as it is written, with its separators
    word: int  # the index of its word, from 0
    start: int  # the piece stands for `line[start:end]`
    end: int


class _Shape(NamedTuple):
    """All that is the same wherever a marked piece occurs."""

    id: int
    text: str
    joins_left: bool
    joins_right: bool
    length: int  # in characters; for the later bytes of a character, 0
    looks_back: int  # 1 for those later bytes, which span the same character; otherwise 0
    # A separator that holds a space is written as pieces of its own, each with an id and a text.
    further_pieces: list[tuple[int, str]]


class Spans:
    """Finds the spans of one encoding's pieces. It looks at each distinct piece only once."""

    def __init__(self, encoding: Encoding) -> None:
        self._encoding = encoding
        self._shapes: dict[bytes, _Shape] = {}

    def pieces_of(self, line: str, data: bytes, draws: Draws) -> list[Piece]:
        """Segment a line, whose UTF-8 is `data`, and return each piece with its place in the line.

        A piece that stands for no text, such as <C>, has an empty span. Each byte piece spans the
        whole character that it is a part of.
        """
        start_of_word = self._encoding.settings.spelling.start_of_word
        shapes = self._shapes
        pieces: list[Piece] = []
        word = -1
        end = 0
        word_goes_on = False
        for marked in _split(self._encoding.to_marked_pieces.run(data, draws)):
            shape = shapes.get(marked) or self._new_shape(marked)
            number, text, joins_left, joins_right, length, looks_back, further_pieces = shape
            if not (word_goes_on or joins_left) or word < 0:
                end = start_of_word(line, None if word < 0 else end)
                word += 1
            start = end - looks_back
            end += length
            word_goes_on = joins_right
            pieces.append({"id": number, "text": text, "word": word, "start": start, "end": end})
            for number, text in further_pieces:
                pieces.append({"id": number, "text": text, "word": word, "start": end, "end": end})
        return pieces

    def _new_shape(self, marked: bytes) -> _Shape:
        """Work out a piece's shape, and remember it."""
        spelling = self._encoding.settings.spelling
        piece = Marked.parse(marked)
        ids = self._encoding.look_up.rewrite(marked)
        self._encoding.check(ids, Block(marked, "<text>", 1))
        texts = map(bytes.decode, _split(piece.written(spelling.separator_bytes)))
        (number, text), *further_pieces = zip(kernels.list_ids(ids), texts, strict=True)

        length = spelling.length_in_line(piece)
        looks_back = 0
        byte = byte_of(piece) if spelling.byte_fallback else None
        if byte is not None and _continues_a_character(byte):
            length = 0
            looks_back = 1
        elif byte is not None:
            length = 1
        has_empty_span = length == 0 and looks_back == 0
        joins_right = bool(piece.after) or has_empty_span

        if len(self._shapes) > _SHAPES_REMEMBERED:  # a glossary's matches have no limit
            self._shapes.clear()
        shape = _Shape(
            number, text, bool(piece.before), joins_right, length, looks_back, further_pieces
        )
        self._shapes[marked] = shape
        return shape


def _split(pieces: bytes) -> Iterator[bytes]:
    """Yield the pieces of a line. `bytes.split` would also cut at a tab."""
    return filter(None, pieces.replace(b"\r", b" ").split(b" "))


def _continues_a_character(byte: int) -> bool:
    return 0x80 <= byte < 0xC0
