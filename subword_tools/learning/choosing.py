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
from typing import NamedTuple

from subword_tools.engine.marks import CUT, END_OF_WORD, GLUE, Marked, Pair
from subword_tools.model.counts import Counts
from subword_tools.model.merges import Merges
from subword_tools.spelling import Spelling

_ROUNDS = 4

# Other text will lack some of these words, and have others that are made of the same parts. Dropout
# cuts words into their parts too. So even a piece with an id hands a little down: most of one use,
# and a small share of the rest.
_USES_HANDED_DOWN = 0.7
_SHARE_HANDED_DOWN = 0.02

# A character's later bytes count double. On their own they mean nothing to a model. And otherwise a
# script with thousands of characters would lose its ids to the longer words of other scripts.
_COST_OF_A_LATER_BYTE = 2

_END = END_OF_WORD.encode()


class Candidate:
    """A piece that could get an id."""

    __slots__ = ("count", "has_id", "is_kept", "parts", "piece", "saving", "size", "uses")

    def __init__(self, piece: bytes, has_id: bool) -> None:
        self.piece = piece  # as it is written
        self.has_id = has_id  # already, so it is not up for choice
        self.count = 0.0  # how often the merges make it of the training text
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
        return 1 + (self.size - 1) * _COST_OF_A_LATER_BYTE


class Choice(NamedTuple):
    """The pieces that get an id, and the merges that they need."""

    pieces: list[str]  # the one that saves most comes first
    useful_merges: set[Pair]  # each makes a piece that has an id, or a part of one


def choose_pieces(
    pieces: Counts,
    unit: int,
    merges: Merges,
    spelling: Spelling,
    listed: Container[bytes],
    room: int,
) -> Choice:
    """Choose up to `room` pieces to give ids to, beside those that are `listed` already.

    `pieces` counts the marked pieces that the merges make of the training text, in which one
    occurrence counts `unit`.
    """
    if room == 0:
        return Choice([], set())
    graph = _Candidates(spelling, listed)
    candidates = graph.of(pieces, unit, merges)
    # Of pieces that save as much, the smaller one is to win. It is likelier in other text.
    # An old tokenizer's merges may make pieces that this text has no use for. Those get no id.
    _work_out_savings(candidates, price=0.0)
    undecided = [each for each in reversed(candidates) if each.uses and not each.has_id]
    best: list[Candidate] = []
    price = 0.0
    for number in range(_ROUNDS):
        _work_out_savings(candidates, price)
        best = sorted(undecided, key=attrgetter("saving"), reverse=True)[:room]
        if len(best) < room:
            break
        # The price swings from round to round, so after the first two it moves only half way.
        price = best[-1].saving if number < 2 else (price + best[-1].saving) / 2

    needed = set(best).union(candidate for candidate in candidates if candidate.has_id)
    for candidate in candidates:
        if candidate.parts and candidate in needed:
            needed.update(candidate.parts)
    made_by_merges = zip(merges.pairs, graph.made_by_merges, strict=True)
    return Choice(
        pieces=[candidate.piece.decode() for candidate in best],
        useful_merges={merge for merge, candidate in made_by_merges if candidate in needed},
    )


def _work_out_savings(candidates: list[Candidate], price: float) -> None:
    """Work out how many ids each piece saves in the text, and keep it if that reaches `price`."""
    for candidate in candidates:
        candidate.uses = candidate.count
    for candidate in candidates:
        uses = candidate.uses
        handed_down = 0.0
        if candidate.parts:
            handed_down = min(uses, _USES_HANDED_DOWN + _SHARE_HANDED_DOWN * uses)
        candidate.saving = (uses - handed_down) * (candidate.cost_without_id() - 1)
        candidate.is_kept = candidate.has_id or candidate.saving >= price
        for part in candidate.parts or ():
            part.uses += handed_down if candidate.is_kept else uses


class _Candidates:
    """Lists every piece that the text or the merges give rise to, and links each to its parts."""

    def __init__(self, spelling: Spelling, listed: Container[bytes]) -> None:
        self.spelling = spelling
        self.separator = spelling.separator_bytes
        self.listed = listed
        self.by_piece: dict[bytes, Candidate] = {}  # each is entered after its parts
        self.made_by_merges: list[Candidate] = []  # in the order of the merges

    def of(self, pieces: Counts, unit: int, merges: Merges) -> list[Candidate]:
        """Return the candidates, each before its parts."""
        for line in merges.lines.split(b"\n")[:-1]:
            left, right = line.split(b" ")
            halves = self._of_symbol(left), self._of_symbol(right)
            self.made_by_merges.append(self._add(self._written(left + right), *halves))
        # Sorted, so that the order of the text's lines breaks no tie.
        for marked, count in sorted(zip(pieces.words(), pieces.frequencies(), strict=True)):
            written = marked.replace(CUT, self.separator)
            candidate = self.by_piece.get(written) or self._of_piece(Marked.parse(marked))
            candidate.count += count / unit
        return list(reversed(self.by_piece.values()))

    def _written(self, symbol: bytes) -> bytes:
        """Return the piece for a symbol: `lo` -> `lo@@`, and `low</w>` -> `low`."""
        return symbol.removesuffix(_END) if symbol.endswith(_END) else symbol + self.separator

    def _of_symbol(self, symbol: bytes) -> Candidate:
        """Find or add the piece for one half of a merge, which is a character or was merged too."""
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
