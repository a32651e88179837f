"""Looks the ids of pieces up in the engine, whose table is quicker to build than a dictionary."""

from __future__ import annotations

import re
from array import array

from subword_tools.caching import cached_attribute
from subword_tools.engine import kernels
from subword_tools.engine.packed_ids import unlisted_id, unpack
from subword_tools.model.entries import Entries
from subword_tools.model.piece_text import is_piece

_ID_BYTES = 4
_UNLISTED = unlisted_id(_ID_BYTES)
_GAP = re.compile(rb"[ \r\n]")


class IdIndex:
    """Finds the id of a piece among entries that can all be pieces. Of repeats, the last wins."""

    def __init__(self, entries: Entries) -> None:
        self.size = len(entries)
        self.lines = entries.lines
        self.packed_ids = array("I", entries.numbers).tobytes()

    def id_of(self, piece: str) -> int | None:
        """Return the id of a piece, if it has one."""
        if not is_piece(piece):
            return None
        number = int.from_bytes(self._lookup.rewrite(piece.encode()), "little")
        return None if number == _UNLISTED else number

    def ids_of(self, pieces: list[bytes]) -> list[int | None]:
        """Return what `id_of` does for each piece, in one lookup. The pieces are in UTF-8."""
        # The engine would not see one word in a piece that is empty, or that holds a gap. Such a
        # piece is rare: it comes from a separator with a space, or from `splitting_stage`.
        if not all(pieces) or _GAP.search(b"".join(pieces)):
            return [self.id_of(piece.decode()) for piece in pieces]
        numbers = unpack(self._lookup.rewrite(b" ".join(pieces)), _ID_BYTES)
        return [None if number == _UNLISTED else number for number in numbers]

    def has_repeats(self) -> bool:
        """Tell whether some piece is given another id than that of its own row."""
        as_one_line = self.lines.replace(b"\n", b" ")
        return self._lookup.rewrite(as_one_line) != self.packed_ids

    @cached_attribute
    def _lookup(self) -> kernels.IdLookup:
        return kernels.IdLookup(self.lines, self.packed_ids, _UNLISTED, _ID_BYTES)
