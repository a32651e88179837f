"""Applying: replay the learned merges on one word, earliest first.

`merge_rounds` is the definition. `merge_with_heap` gives the same result in less time.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from heapq import heappop, heappush
from itertools import pairwise

from subword_tools.engine.marks import END_OF_WORD, Pair


def rank_merges(merges: Iterable[Pair]) -> dict[Pair, int]:
    """Return each merge's rank, which is its place in the codes.

    If a merge is listed twice, its first place counts.
    """
    ranks: dict[Pair, int] = {}
    for rank, pair in enumerate(merges):
        ranks.setdefault(pair, rank)
    return ranks


def first_symbols(word: str, end_stands_alone: bool) -> list[str]:
    """Return the symbols that a word starts as.

    `low` gives `l o w</w>`, or `l o w </w>` for codes of version 0.1, where the end stands alone.
    """
    if end_stands_alone:
        return [*word, END_OF_WORD]
    return [*word[:-1], word[-1] + END_OF_WORD]


def to_pieces(symbols: list[str]) -> list[str]:
    """Return the final symbols without the end mark: `lo w</w>` and `lo w </w>` give `lo w`."""
    pieces = symbols[:-1]
    last = symbols[-1].removesuffix(END_OF_WORD)
    if last:
        pieces.append(last)
    return pieces


def merge_pair(symbols: list[str], pair: Pair) -> list[str]:
    """Join each occurrence of the pair, from the left: `a a` turns `a a a b` into `aa a b`."""
    merged: list[str] = []
    for symbol in symbols:
        if merged and (merged[-1], symbol) == pair:
            merged[-1] += symbol
        else:
            merged.append(symbol)
    return merged


def merge_rounds(symbols: list[str], ranks: Mapping[Pair, int]) -> Iterator[tuple[Pair, list[str]]]:
    """Merge the pair with the lowest rank, round after round, until no pair has a rank.

    Each round yields its pair, and the symbols after it. With the merges `l o` and `lo w</w>`,
    `l o w</w>` becomes `lo w</w>`, and then `low</w>`.
    """
    while True:
        mergeable = [pair for pair in pairwise(symbols) if pair in ranks]
        if not mergeable:
            return
        best = min(mergeable, key=ranks.__getitem__)
        symbols = merge_pair(symbols, best)
        yield best, symbols


def merge_with_heap(
    first: list[str], ranks: Mapping[Pair, int], hides: Callable[[], bool] | None = None
) -> list[str]:
    """Apply the merges to a word and return its final symbols, as `merge_rounds` does but faster.

    The symbols are a linked list, and their pairs wait in a heap. So a word of a million letters
    does not cost a million squared.

    With dropout, `hides` says whether one occurrence of a pair sits this round out. It is asked in
    order of rank until the round's pair is known, since later answers would change nothing.
    """
    symbols = [*first, ""]  # "" ends the list, and replaces symbols that are merged away
    following = list(range(1, len(symbols) + 1))
    preceding = list(range(-1, len(symbols) - 1))
    rank_at: list[int | None] = [None] * len(symbols)  # of the pair that starts here
    heap: list[tuple[int, int]] = []

    changed: Iterable[int] = range(len(first) - 1)  # the places where a new pair starts
    while True:
        # Look up the new pairs, and put those that can merge on the heap.
        for i in changed:
            if symbols[i]:
                rank = ranks.get((symbols[i], symbols[following[i]]))
                if rank is not None and rank != rank_at[i]:
                    heappush(heap, (rank, i))
                rank_at[i] = rank

        # Take pairs off the heap until all the visible ones of the best rank are chosen.
        chosen: list[int] = []
        hidden: list[tuple[int, int]] = []
        chosen_rank = None
        while heap:
            rank, i = heap[0]
            if chosen and rank != chosen_rank:
                break
            heappop(heap)
            if rank != rank_at[i]:
                continue  # this pair has since been merged away
            if hides and hides():
                hidden.append((rank, i))
            else:
                chosen.append(i)
                chosen_rank = rank
        if not chosen:
            return [symbol for symbol in symbols if symbol]
        for entry in hidden:
            heappush(heap, entry)

        # Merge the chosen pairs, from the left.
        changed = []
        for i in chosen:
            if symbols[i]:  # in `z z z`, the first merge takes the second one's left symbol
                gone = following[i]
                symbols[i] += symbols[gone]
                symbols[gone] = ""
                rank_at[gone] = None
                following[i] = following[gone]
                preceding[following[i]] = i
                changed.append(preceding[i])
                changed.append(i)
