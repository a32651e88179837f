"""Gives each piece its id, and lays lines of ids out as arrays.

Between those two steps, the ids are in the form that `engine/packed_ids.py` describes.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import chain

from subword_tools.engine.draws import NO_DROPOUT, Draws
from subword_tools.engine.packed_ids import lines_of, pack, packed_line_end, unpack
from subword_tools.engine.python.rewriting import Cached, Rewriter
from subword_tools.engine.python.text import join_lines, split_words


class IdLookup(Rewriter):
    """Writes the id of each piece, or `default` for a piece that has none, in `width` bytes.

    `pieces` has a piece on each line, and `ids` has four bytes for each.
    """

    def __init__(self, pieces: bytes, ids: bytes, default: int, width: int) -> None:
        self.ids = dict(zip(split_words(pieces), unpack(ids, 4), strict=True))
        self.default = default
        self.width = width

    def rewrite(self, text: bytes, dropout: Draws = NO_DROPOUT) -> bytes:
        """Return the ids of the text's pieces, as binary numbers."""
        return _ids_of_words(text, self._packed_id, self.width)

    def _packed_id(self, piece: bytes) -> bytes:
        return self.ids.get(piece, self.default).to_bytes(self.width, "little")


class CachedIds(Cached):
    """Works out the ids of each distinct word once, and keeps them for when it comes again."""

    def __init__(
        self, inner: Rewriter, most_words: int, inner_takes_text: bool = False, *, width: int
    ) -> None:
        super().__init__(inner, most_words, inner_takes_text)
        self.width = width

    def split_results(self, rewritten: bytes) -> list[bytes]:
        """Split the output of the cached step into the ids of each new word."""
        return [pack(ids, self.width) for ids in lines_of(rewritten, self.width)]

    def write_results(self, text: bytes, result_of: Callable[[bytes], bytes]) -> bytes:
        """Return the ids of the text's words."""
        return _ids_of_words(text, result_of, self.width)


def _ids_of_words(text: bytes, ids_of: Callable[[bytes], bytes], width: int) -> bytes:
    """Replace each word by its packed ids, and each LF by a line end. Other gaps are dropped."""
    lines = (b"".join(map(ids_of, split_words(line))) for line in text.split(b"\n"))
    return packed_line_end(width).join(lines)


def line_with_id(packed: bytes, width: int, wanted: int) -> int:
    """Return the index of the first line that holds the id, or -1 if none does."""
    for index, ids in enumerate(lines_of(packed, width)):
        if wanted in ids:
            return index
    return -1


class IdLines:
    """Holds the ids of some lines, and gives them out as arrays of little-endian bytes.

    Each line is cut to `most` ids, and then put between `before` and `after`.
    """

    def __init__(
        self, packed: bytes, width: int, before: list[int], after: list[int], most: int
    ) -> None:
        self.lines = [before + ids[:most] + after for ids in lines_of(packed, width)]

    def __len__(self) -> int:
        """Return the number of lines."""
        return len(self.lines)

    def total(self) -> int:
        """Return the number of ids on all the lines."""
        return sum(map(len, self.lines))

    def count(self, wanted: int) -> int:
        """Return how often one id occurs."""
        return sum(line.count(wanted) for line in self.lines)

    def ids(self, width: int) -> bytes:
        """Return all the ids, in `width` bytes each."""
        return pack(list(chain.from_iterable(self.lines)), width)

    def lengths(self) -> bytes:
        """Return the number of ids on each line, in four bytes each."""
        return pack([len(line) for line in self.lines], 4)

    def offsets(self, first: int, step: int) -> bytes:
        """Return where each line starts, in eight bytes each.

        The first line starts at `first`, and each id adds `step` to the offset.
        """
        starts = []
        offset = first
        for line in self.lines:
            starts.append(offset)
            offset += step * len(line)
        return pack(starts, 8)

    def text(self) -> bytes:
        """Return the lines as decimal ids with spaces between them."""
        return join_lines(" ".join(map(str, line)).encode() for line in self.lines)
