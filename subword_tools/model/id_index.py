"""Looks the ids of pieces up in the engine, whose table is quicker to build than a dictionary."""

from __future__ import annotations

from array import array

from subword_tools.caching import cached_attribute
from subword_tools.engine import kernels
from subword_tools.engine.packed_ids import unlisted_id
from subword_tools.model.entries import Entries
from subword_tools.model.piece_text import is_piece

_ID_BYTES = 4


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
        return None if number == unlisted_id(_ID_BYTES) else number

    def has_repeats(self) -> bool:
        """Tell whether some piece is given another id than that of its own row."""
        as_one_line = self.lines.replace(b"\n", b" ")
        return self._lookup.rewrite(as_one_line) != self.packed_ids

    @cached_attribute
    def _lookup(self) -> kernels.IdLookup:
        return kernels.IdLookup(self.lines, self.packed_ids, unlisted_id(_ID_BYTES), _ID_BYTES)
