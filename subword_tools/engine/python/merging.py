"""Applying: replay the learned merges on one word, lowest rank first."""

from collections.abc import Callable, Iterable, Mapping
from heapq import heappop, heappush

from subword_tools.engine.marks import END_OF_WORD

Pair = tuple[str, str]


def rank_merges(merges: Iterable[Pair]) -> dict[Pair, int]:
    """Of duplicate merges, the first counts."""
    ranks: dict[Pair, int] = {}
    for rank, pair in enumerate(merges):
        ranks.setdefault(pair, rank)
    return ranks


def first_symbols(word: str, end_stands_alone: bool) -> list[str]:
    """`low` -> `l o w</w>`, or `l o w </w>` for codes of version 0.1."""
    if end_stands_alone:
        return [*word, END_OF_WORD]
    return [*word[:-1], word[-1] + END_OF_WORD]


def to_pieces(symbols: list[str]) -> list[str]:
    """`lo w</w>` -> `lo w`."""
    last = symbols[-1].removesuffix(END_OF_WORD)
    return [*symbols[:-1], last] if last else symbols[:-1]


def merge_in_rounds(
    first: list[str], ranks: Mapping[Pair, int], hides: Callable[[], bool] | None = None
) -> list[str]:
    """Each round merges all occurrences of the pair with the lowest rank, from left to right.

    With dropout, `hides` says whether an occurrence sits this round out. It is asked in order of
    rank until the round's pair is known, since the answers for the rest would change nothing.
    A heap and a linked list keep a word of a million letters from costing a million squared.
    """
    symbols = [*first, ""]  # "" ends the list, and replaces symbols that are merged away
    following = list(range(1, len(symbols) + 1))
    preceding = list(range(-1, len(symbols) - 1))
    rank_at: list[int | None] = [None] * len(symbols)  # of the pair that starts here
    heap: list[tuple[int, int]] = []

    changed: Iterable[int] = range(len(first) - 1)
    while True:
        for i in changed:
            if symbols[i]:
                rank = ranks.get((symbols[i], symbols[following[i]]))
                if rank is not None and rank != rank_at[i]:
                    heappush(heap, (rank, i))
                rank_at[i] = rank

        chosen: list[int] = []
        hidden: list[tuple[int, int]] = []
        while heap and (not chosen or heap[0][0] == rank_at[chosen[0]]):
            rank, i = heappop(heap)
            if rank != rank_at[i]:
                continue  # this pair has since been merged away
            if hides and hides():
                hidden.append((rank, i))
            else:
                chosen.append(i)
        if not chosen:
            return [symbol for symbol in symbols if symbol]
        for entry in hidden:
            heappush(heap, entry)

        changed = []
        for i in chosen:
            if symbols[i]:  # in `z z z`, the first merge takes the second one's left symbol
                gone = following[i]
                symbols[i] += symbols[gone]
                symbols[gone], rank_at[gone] = "", None
                following[i] = following[gone]
                preceding[following[i]] = i
                changed += preceding[i], i
