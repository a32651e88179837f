"""Why a word is cut as it is: each merge in turn, and what a vocabulary then undoes."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

from subword_tools.codes import Pair
from subword_tools.engine.marks import CUT
from subword_tools.engine.python.merging import (
    first_symbols,
    merge_in_rounds,
    rank_merges,
    to_pieces,
)
from subword_tools.segmenter import Segmenter


class Round(NamedTuple):
    rank: int
    pair: Pair
    symbols: list[str]  # after it


class Explanation(NamedTuple):
    start: list[str]
    rounds: list[Round]
    undone: list[tuple[str, str]]  # each piece that the vocabulary lacks, and what replaces it
    result: str


class Explainer:
    def __init__(self, segmenter: Segmenter) -> None:
        self.segmenter, self.plan = segmenter, segmenter._plan
        self.ranks = rank_merges(self.plan.codes)

    def explain(self, word: str) -> Explanation:
        symbols = start = first_symbols(word, self.plan.codes.version == "0.1")
        rounds = []
        while present := [(self.ranks[p], p) for p in pairwise(symbols) if p in self.ranks]:
            rank, pair = min(present)
            symbols = merge_in_rounds(symbols, {pair: rank})
            rounds.append(Round(rank, pair, symbols))
        return Explanation(start, rounds, self._undone(symbols), self.segmenter.segment(word))

    def _undone(self, symbols: list[str]) -> list[tuple[str, str]]:
        *inner, last = (piece.encode() for piece in to_pieces(symbols))
        separator = self.plan.separator
        places = [(piece, self.plan.inner, separator) for piece in inner]
        return [
            ((piece + end).decode(), (table[piece].replace(CUT, separator + b" ") + end).decode())
            for piece, table, end in [*places, (last, self.plan.last, b"")]
            if CUT in table.get(piece, b"")
        ]
