"""Learning: merge the most frequent pair of neighbouring symbols, again and again.

Recounting every pair for each merge would be simple and very slow. Three structures avoid it:

- The words are a linked list of symbols, so a merge rewrites only the places where it occurs.
- A table holds each pair's frequency and positions. A merge changes it only at the neighbours.
- A heap finds the most frequent pair. An entry is left alone when its pair's frequency falls, and
  is corrected when it reaches the top: lazy deletion.
"""

from __future__ import annotations

import heapq
import sys
from array import array
from collections import defaultdict
from collections.abc import Iterable

from subword_tools.engine.marks import CUT, END_OF_WORD, MAX_COUNT, Pair
from subword_tools.engine.python.counter import WordCounts

NOTHING = ""  # stands between words, and where a symbol was merged into its left neighbour


class Candidate(tuple[int, Pair]):
    """A frequency and its pair. The highest frequency wins, and on a tie the greatest pair.

    heapq pops the least entry, so candidates compare in reverse.
    """

    __slots__ = ()
    __lt__ = tuple.__gt__


class Learner:
    """Learns merges from the counts of words.

    A word starts as its characters or, if `in_pieces`, as the parts between its CUT marks.
    The characters in `left_out`, one a line, never merge, and no merge makes a symbol of more than
    `longest` characters. If it `marks_ends`, a word's last symbol gets </w>.
    Only the native engine uses `expected`, the likely number of merges, and the number of
    `threads`. They change its speed, never the result.
    """

    def __init__(
        self,
        words: WordCounts,
        min_frequency: int,
        expected: int,
        in_pieces: bool,
        left_out: bytes,
        threads: int,
        marks_ends: bool,
        longest: int,
    ) -> None:
        self.longest = longest
        self.min_frequency = max(min_frequency, 1)

        # All the words lie in one list, with NOTHING before and after each.
        self.symbols = [NOTHING]
        self.weights = [0]  # for each position, the count of its word
        never_merged = set(left_out.decode().split("\n"))
        for word, count in words.counts.items():
            symbols = _starting_symbols(word, in_pieces, never_merged, marks_ends)
            symbols.append(NOTHING)
            self.symbols += symbols
            self.weights += [count] * len(symbols)
        # For each position, the positions of its two neighbours.
        self.previous = array("i", range(-1, len(self.symbols) - 1))
        self.next = array("i", range(1, len(self.symbols) + 1))
        self.first_symbols = set(self.symbols) - {NOTHING}

        self.frequencies: defaultdict[Pair, int] = defaultdict(int)
        # Every occurrence of the pair, and also places where it once was.
        self.positions: defaultdict[Pair, array[int]] = defaultdict(lambda: array("i"))
        for position in range(len(self.symbols) - 1):
            self._count(position)
        if max(self.frequencies.values(), default=0) > MAX_COUNT:
            raise OverflowError("count")

        self.heap: list[Candidate] = []
        self._push(self.frequencies)

    def alphabet(self) -> bytes:
        """Return the symbols that the words started as, one a line."""
        return "".join(f"{symbol}\n" for symbol in self.first_symbols).encode()

    def learn(self, count: int) -> list[tuple[str, str, int]]:
        """Make `count` merges, or as many as reach the minimum frequency.

        Each is returned as its left symbol, its right symbol and its frequency.
        """
        made: list[tuple[str, str, int]] = []
        while len(made) < count:
            pair = self._pop_best()
            if pair is None:
                break
            left, right = pair
            if len((left + right).removesuffix(END_OF_WORD)) <= self.longest:
                made.append((left, right, self.frequencies[pair]))
                self._merge(pair)
        return made

    def _pop_best(self) -> Pair | None:
        """Take the most frequent pair off the heap. Return None if none is frequent enough."""
        while self.heap:
            frequency, pair = heapq.heappop(self.heap)
            if self.frequencies.get(pair) == frequency:
                return pair
            self._push([pair])  # out of date: it goes back with the frequency that it has now
        return None

    def _push(self, pairs: Iterable[Pair]) -> None:
        """Put each pair on the heap with its present frequency, unless that is too low."""
        for pair in pairs:
            frequency = self.frequencies.get(pair, 0)
            if frequency >= self.min_frequency:
                heapq.heappush(self.heap, Candidate((frequency, pair)))

    def _merge(self, pair: Pair) -> None:
        """Join each occurrence of the pair, and update the frequencies of the pairs beside it.

        Merging `b c` turns `a b c d` into `a bc d`. So `a b` and `c d` fall, and `a bc` and `bc d`
        rise.
        """
        symbols = self.symbols
        merged = "".join(pair)
        risen = set()
        for first in sorted(self.positions[pair]):
            second = self.next[first]
            if (symbols[first], symbols[second]) != pair:
                continue  # an earlier merge has changed this place
            before = self.previous[first]
            after = self.next[second]

            self._uncount(before)
            self._uncount(first)
            self._uncount(second)

            symbols[first] = merged
            symbols[second] = NOTHING
            self.next[first] = after
            self.previous[after] = first

            risen.add(self._count(before))
            risen.add(self._count(first))
        self._push(risen)

    def _count(self, position: int) -> Pair:
        """Add the pair that starts at this position to the table, and return that pair."""
        pair = self.symbols[position], self.symbols[self.next[position]]
        if NOTHING not in pair and self.weights[position]:
            self.frequencies[pair] += self.weights[position]
            self.positions[pair].append(position)
        return pair

    def _uncount(self, position: int) -> None:
        """Subtract the pair that starts at this position from the table."""
        pair = self.symbols[position], self.symbols[self.next[position]]
        if NOTHING not in pair:
            self.frequencies[pair] -= self.weights[position]
            if not self.frequencies[pair]:
                del self.frequencies[pair]
                del self.positions[pair]


def _starting_symbols(
    word: bytes, in_pieces: bool, never_merged: set[str], marks_end: bool
) -> list[str]:
    """Return the symbols that a word starts as: `low` gives `l o w</w>`.

    NOTHING takes the place of each symbol that must never merge.
    """
    parts = [part.decode() for part in word.split(CUT)] if in_pieces else word.decode()
    symbols = [NOTHING if part in never_merged else part for part in parts]
    if marks_end and symbols[-1] != NOTHING:
        symbols[-1] += END_OF_WORD
    return list(map(sys.intern, symbols))  # equal symbols share one string, which saves memory
