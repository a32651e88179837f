"""Encodes or decodes one line in a single call, from a `str` to a list of ids and back."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable

from subword_tools.engine.draws import NO_DROPOUT, Draws
from subword_tools.engine.packed_ids import unpack
from subword_tools.engine.python.rewriting import Rewriter
from subword_tools.engine.python.spelling.restorers import Restorer
from subword_tools.engine.shapes import Piece, Shape


def id_lister(
    to_ids: Rewriter, width: int, check: Callable[[str], str], longest: int
) -> Callable[[str, Draws | None], list[int]]:
    """Return a function that encodes one line as a list of ids, with dropout or without.

    `to_ids` does the encoding. A line first goes through `check` if it is no string, holds an LF,
    or has more than `longest` bytes.
    """

    def ids_of(line: str, draws: Draws | None) -> list[int]:
        if not isinstance(line, str) or "\n" in line or len(line.encode()) > longest:
            line = check(line)
        return unpack(to_ids.rewrite(line.encode(), draws or NO_DROPOUT), width)

    return ids_of


class PiecePlacer:
    """Gives each piece of one line its id, its text and its place in the line.

    `shapes` describes each distinct piece, and may grow. Given the line and the last word's end,
    `start_of_word` returns where the next word starts.
    """

    def __init__(
        self, shapes: list[Shape], start_of_word: Callable[[str, int | None], int]
    ) -> None:
        self.shapes = shapes
        self.start_of_word = start_of_word

    def place(self, line: str, shape_numbers: bytes) -> list[Piece]:
        """Return each piece of the line with its id, its word, and where it starts and ends.

        Each piece is given as its index in `shapes`, in four bytes.
        """
        pieces: list[Piece] = []
        words = 0
        end = 0
        word_goes_on = False
        for number in unpack(shape_numbers, 4):
            shape = self.shapes[number]
            if words == 0:
                end = self.start_of_word(line, None)
                words += 1
            elif not word_goes_on and not shape.joins_left:
                end = self.start_of_word(line, end)
                words += 1
            start = end - shape.looks_back
            end += shape.length
            word_goes_on = shape.joins_right
            pieces.append(Piece(id=shape.id, text=shape.text, word=words - 1, start=start, end=end))
        return pieces


class Decoder:
    """Turns one line's ids into its text.

    Each line of the `table` is an id, one space, and its piece. An empty piece skips the id.
    `report` is called if some pieces were malformed, with flags that say how.
    """

    def __init__(self, table: bytes, restorer: Restorer, report: Callable[[int], None]) -> None:
        rows = (line.partition(b" ") for line in table.split(b"\n")[:-1])
        self.pieces = {int(number): piece for number, _, piece in rows}
        self.restorer = restorer
        self.report = report

    def decode(self, ids: Iterable[int]) -> str:
        """Return the text. A number that is no id raises KeyError."""
        pieces = [self.pieces[operator.index(number)] for number in ids]
        text, oddities = self.restorer.restore(b" ".join(filter(None, pieces)))
        if oddities:
            self.report(oddities)
        return text.decode()
