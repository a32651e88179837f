"""Chooses which pieces get an id, so that a text needs as few ids as possible.

More merges are learned than there is room for. A piece with no id is not lost: the vocabulary
filter writes it as its parts. So an id is worth what it saves. If `low@@` occurs 100 times, and
would otherwise be written as `lo@@ w@@`, then it saves 100 ids.

The savings depend on each other, since a piece that gets no id adds its count to its parts. So we
guess a price, which is the least that an id must save. Then we walk from the largest pieces to the
smallest, keep each that saves the price, and hand the count of every other one down to its parts.
The last piece that fits sets the price for the next round. A few rounds settle it.
"""

from __future__ import annotations

from collections.abc import Container
from operator import attrgetter

from subword_tools.engine.marks import CUT, END_OF_WORD, GLUE, Marked
from subword_tools.model.counts import Counts
from subword_tools.model.merges import Merges
from subword_tools.spelling import Spelling

_ROUNDS = 4
_END = END_OF_WORD.encode()


class Candidate:
    """A piece that could get an id."""

    __slots__ = ("count", "has_id", "is_kept", "parts", "piece", "saving", "size", "uses")

    def __init__(self, piece: bytes, has_id: bool) -> None:
        self.piece = piece  # as it is written
        self.has_id = has_id  # already, so it is not up for choice
        self.count = 0  # how often the merges make it of the training text
        self.parts: tuple[Candidate, Candidate] | None = None  # None for a character
        self.size = 1  # of a character, in bytes

        # Each round works these out anew.
        self.uses = 0.0  # its count, and all that larger pieces hand down to it
        self.saving = 0.0
        self.is_kept = True

    def cost(self) -> float:
        """Return how many ids it takes to write this once, as a part of a larger piece.

        A merged piece is taken to have an id, since it gets one if enough is handed down to it.
        """
        if self.is_kept or self.parts:
            return 1
        return self.cost_without_id()

    def cost_without_id(self) -> float:
        """Return how many ids it takes to write this once, if it has no id of its own."""
        if self.parts:
            left, right = self.parts
            return left.cost() + right.cost()
        return self.size


def choose_pieces(
    pieces: Counts, merges: Merges, spelling: Spelling, listed: Container[bytes], room: int
) -> list[str]:
    """Return up to `room` pieces to give ids to, beside those that are `listed`, the best first.

    `pieces` counts the marked pieces that the merges make of the training text.
    """
    if room == 0:
        return []
    candidates = _Candidates(spelling, listed).of(pieces, merges)
    # Of pieces that save as much, the smaller one is to win. It is likelier in other text.
    undecided = [candidate for candidate in reversed(candidates) if not candidate.has_id]
    best: list[Candidate] = []
    price = 0.0
    for number in range(_ROUNDS):
        _work_out_savings(candidates, price)
        best = sorted(undecided, key=attrgetter("saving"), reverse=True)[:room]
        if len(best) < room:
            break
        # The price swings from round to round, so after the first two it moves only half way.
        price = best[-1].saving if number < 2 else (price + best[-1].saving) / 2
    return [candidate.piece.decode() for candidate in best]


def _work_out_savings(candidates: list[Candidate], price: float) -> None:
    """Walk from the largest pieces to the smallest, and keep each that saves at least the price."""
    for candidate in candidates:
        candidate.uses = candidate.count
    for candidate in candidates:
        candidate.saving = candidate.uses * (candidate.cost_without_id() - 1)
        candidate.is_kept = candidate.has_id or candidate.saving >= price
        if candidate.parts and not candidate.is_kept:
            for part in candidate.parts:
                part.uses += candidate.uses


class _Candidates:
    """Lists every piece that the text or the merges give rise to, and links each to its parts."""

    def __init__(self, spelling: Spelling, listed: Container[bytes]) -> None:
        self.spelling = spelling
        self.separator = spelling.separator_bytes
        self.listed = listed
        self.by_piece: dict[bytes, Candidate] = {}  # each is entered after its parts

    def of(self, pieces: Counts, merges: Merges) -> list[Candidate]:
        """Return the candidates, each before its parts."""
        for line in merges.lines.split(b"\n")[:-1]:
            left, right = line.split(b" ")
            self._add(self._written(left + right), self._of_symbol(left), self._of_symbol(right))
        for marked, count in zip(pieces.words(), pieces.frequencies(), strict=True):
            written = marked.replace(CUT, self.separator)
            candidate = self.by_piece.get(written) or self._of_piece(Marked.parse(marked))
            candidate.count += count
        return list(reversed(self.by_piece.values()))

    def _written(self, symbol: bytes) -> bytes:
        """Return the piece for a symbol: `lo` -> `lo@@`, and `low</w>` -> `low`."""
        return symbol.removesuffix(_END) if symbol.endswith(_END) else symbol + self.separator

    def _of_symbol(self, symbol: bytes) -> Candidate:
        """Return the candidate for half of a merge: an earlier merge's, or a character's."""
        written = self._written(symbol)
        return self.by_piece.get(written) or self._add_character(written)

    def _of_piece(self, piece: Marked) -> Candidate:
        """Return the candidate for a piece of the text.

        A piece that touches another token, as `@@,` does, has as its parts the lone separator and
        the rest.
        """
        written = piece.written(self.separator)
        if written in self.by_piece:
            return self.by_piece[written]
        if piece.text and piece.after == GLUE:
            rest = piece._replace(after=b"")
        elif piece.text and piece.before == GLUE:
            rest = piece._replace(before=b"")
        else:
            return self._add_character(written)
        lone_separator = self._of_piece(Marked(b"", before=GLUE))
        return self._add(written, self._of_piece(rest), lone_separator)

    def _add(self, piece: bytes, left: Candidate, right: Candidate) -> Candidate:
        """Enter a piece that has two parts. If two merges make it, the earlier one counts."""
        if piece not in self.by_piece:
            self.by_piece[piece] = Candidate(piece, piece in self.listed)
            self.by_piece[piece].parts = left, right
        return self.by_piece[piece]

    def _add_character(self, piece: bytes) -> Candidate:
        candidate = Candidate(piece, piece in self.listed)
        candidate.size = len(self.spelling.characters_of(piece.decode()).encode())
        self.by_piece[piece] = candidate
        return candidate
