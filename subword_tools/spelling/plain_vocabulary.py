"""The complete vocabulary of plain text: every piece that merges can make in an alphabet."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from subword_tools.engine.marks import END_OF_WORD, Pair
from subword_tools.model.merges import Merges
from subword_tools.spelling.base import CompleteVocabulary


class CompletePlainVocabulary(CompleteVocabulary):
    """Lists two pieces for each character, and then one for each merge.

    The character `c` gives `c@@` and `c`. The merge `a b` gives `ab@@`, and `a b</w>` gives `ab`.
    A protected string is listed without the separator and with it, since its word may go on.
    """

    has_wide_merges = False

    def __init__(
        self,
        alphabet: Iterable[str],
        merges: Merges,
        separator: str = "@@",
        protected: Iterable[str] = (),
    ) -> None:
        self.separator = separator
        self.end_stands_alone = merges.end_stands_alone
        self.pieces = {}
        # For each right symbol of a merge that ends a word, the symbols that were made from it.
        self._endings_made_from: defaultdict[str, list[str]] = defaultdict(list)

        for character in sorted(set("".join(alphabet)) | merges.characters()):
            self.pieces[character + separator] = None
            self.pieces[character] = None
        for merge in merges.pairs:
            self.add(merge)
        for string in protected:
            self.pieces[string] = None
            self.pieces[string + separator] = None

    def add(self, merge: Pair) -> None:
        left, right = merge
        symbol = left + right
        ends_word = right.endswith(END_OF_WORD) and (right != END_OF_WORD or self.end_stands_alone)
        if not ends_word:
            self._add_inside_word(symbol)
            return
        self.pieces[symbol.removesuffix(END_OF_WORD)] = None
        self._endings_made_from[right].append(symbol)
        if right + self.separator in self.pieces:  # the text holds a literal </w>
            self._add_inside_word(symbol)

    def _add_inside_word(self, symbol: str) -> None:
        """Add the piece that a symbol gives when its word goes on: `ab` -> `ab@@`.

        Text that holds a literal </w> can add more. There, `a </w>` makes `a</w>` inside a word,
        and an earlier merge `b a</w>` then makes `ba</w>@@` possible too.
        """
        symbols = [symbol]
        for symbol in symbols:  # the list grows as we go
            self.pieces[symbol + self.separator] = None
            if self.end_stands_alone:  # then it may end a word without taking in the </w>
                self.pieces[symbol] = None
            symbols += self._endings_made_from.pop(symbol, [])
