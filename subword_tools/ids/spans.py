"""Finds where in a line each of its pieces came from.

A piece's "shape" says how many characters it spans, and whether it touches its neighbours. Each
distinct piece gets a numbered shape, once. Segmenting then gives those numbers in place of ids, and
the shapes are laid along the line:

    lowest low                   the line
    low| est low                 its marked pieces
    0 1 2                        the numbers of their shapes, each of which knows its length
    0 to 3, 3 to 6, 7 to 10      their spans
"""

from collections.abc import Iterator
from functools import partial

from subword_tools.engine import kernels
from subword_tools.engine.draws import Draws
from subword_tools.engine.marks import WORD_START, Marked
from subword_tools.engine.packed_ids import line_end, pack
from subword_tools.engine.shapes import Piece, Shape
from subword_tools.ids.encoding import Encoding
from subword_tools.segment.pipeline import Ending
from subword_tools.spelling.byte_fallback import byte_of

_SHAPES_REMEMBERED = 1 << 18
_WIDTH = 4  # bytes in the number of a shape


class Spans:
    """Finds where each piece starts and ends in its line, for one model."""

    def __init__(self, encoding: Encoding) -> None:
        self._encoding = encoding
        self._finder: _Finder | None = None  # made on first use

    def pieces_of(self, line: str, data: bytes, draws: Draws) -> list[Piece]:
        """Segment a line, whose UTF-8 is `data`, and return each piece with its place in the line.

        A piece that stands for no text, such as <C>, has an empty span. Each byte piece spans the
        whole character that it is a part of.
        """
        finder = self._finder
        # A glossary's matches have no limit, so now and then the shapes are forgotten.
        if finder is None or len(finder.shapes) > _SHAPES_REMEMBERED:
            finder = _Finder(self._encoding)
            self._finder = finder
        return finder.placer.place(line, finder.to_shape_numbers.run(data, draws))


class _Finder:
    """Remembers the id and length of each piece seen so far, and places pieces along a line."""

    def __init__(self, encoding: Encoding) -> None:
        self.shapes: list[Shape] = []
        cached = partial(kernels.CachedIds, width=_WIDTH)
        numbering = kernels.Function(partial(_number_shapes, encoding, self.shapes))
        ending = Ending([cached(numbering, 2 * _SHAPES_REMEMBERED)], cached)
        self.to_shape_numbers = encoding.ending_in(ending)
        start_of_word = _after_one_space if encoding.model.spelling.is_exact else _after_any_gap
        self.placer = kernels.PiecePlacer(self.shapes, start_of_word)


def _after_one_space(line: str, previous_end: int | None) -> int:
    """Return where the next word of raw text starts, which is one space after the last."""
    return 0 if previous_end is None else previous_end + 1


def _after_any_gap(line: str, previous_end: int | None) -> int:
    """Return where the next word of plain text starts, which is after any number of spaces."""
    start = previous_end or 0
    while line[start] in " \r":
        start += 1
    return start


def _number_shapes(encoding: Encoding, shapes: list[Shape], marked_pieces: bytes) -> bytes:
    """Add each new piece's id and length to `shapes`, and return their places in that list."""
    numbers = []
    for marked in marked_pieces.split(b"\n")[:-1]:  # nothing follows the last LF
        for shape in _shapes_of(marked, encoding):
            shapes.append(shape)
            number = len(shapes) - 1
            while shapes[number] is not shape:  # another thread has added one meanwhile
                number -= 1
            numbers.append(number)
        numbers.append(line_end(_WIDTH))
    return pack(numbers, _WIDTH)


def _shapes_of(marked: bytes, encoding: Encoding) -> Iterator[Shape]:
    """Yield a piece's id, how many characters it spans, and whether it touches its neighbours.

    A separator that holds a space makes further pieces, which span nothing.
    """
    spelling = encoding.model.spelling
    piece = Marked.parse(marked)
    texts = filter(None, piece.written(spelling.separator_bytes).decode().split(" "))
    (number, text), *further_pieces = zip(encoding.ids_of_piece(marked), texts, strict=True)

    characters = piece.text.decode()
    length = len(spelling.characters_of(characters) if spelling.is_exact else characters)
    if piece.kept and characters == WORD_START:  # a space that starts no word
        length = 1
    looks_back = 0
    byte = byte_of(piece) if spelling.byte_fallback else None
    if byte is not None and _continues_a_character(byte):
        length = 0
        looks_back = 1
    elif byte is not None:
        length = 1
    has_empty_span = length == 0 and looks_back == 0
    joins_left = bool(piece.before)
    joins_right = bool(piece.after) or has_empty_span
    yield Shape(number, text, joins_left, joins_right, length, looks_back)
    for number, text in further_pieces:  # only a separator that holds a space has any
        yield Shape(number, text, joins_left=True, joins_right=joins_right, length=0, looks_back=0)


def _continues_a_character(byte: int) -> bool:
    return 0x80 <= byte < 0xC0
