"""The complete vocabulary: every piece that codes can make of any text in an alphabet."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from subword_tools.engine.marks import END_OF_WORD
from subword_tools.model.codes import Codes


class CompleteVocabulary:
    """`c@@` and `c` for each character, then `ab@@` for the merge `a b`, or `ab` for `a b</w>`.

    The characters are those of `symbols` and of the codes.
    """

    def __init__(self, symbols: Iterable[str], codes: Codes, separator: str = "@@") -> None:
        self.separator, self.end_stands_alone = separator, codes.version == "0.1"
        symbols = [*symbols, *(s.removesuffix(END_OF_WORD) for merge in codes for s in merge)]
        characters = sorted(set("".join(symbols)))
        self.pieces = dict.fromkeys(c + end for c in characters for end in (separator, ""))
        self._made_from: defaultdict[str, list[str]] = defaultdict(list)  # by their right symbol
        for left, right in codes:
            self.add(left, right)

    def add(self, left: str, right: str) -> None:
        """Add the piece of one more merge, unless an earlier merge makes the same piece."""
        symbol = left + right
        ends_word = right.endswith(END_OF_WORD) and (right != END_OF_WORD or self.end_stands_alone)
        if ends_word:
            self.pieces[symbol.removesuffix(END_OF_WORD)] = None
            self._made_from[right].append(symbol)
        # Usually `a b` just adds `ab@@`. The loop is for text that holds a literal </w>. There,
        # `a </w>` makes `a</w>` inside a word, and an earlier `b a</w>` then adds `ba</w>@@` too.
        inside = [symbol] if not ends_word or right + self.separator in self.pieces else []
        for symbol in inside:
            self.pieces[symbol + self.separator] = None
            if self.end_stands_alone:  # then it may end a word without taking in the </w>
                self.pieces[symbol] = None
            inside += self._made_from.pop(symbol, [])
