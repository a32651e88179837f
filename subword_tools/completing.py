"""The complete vocabulary: every piece that codes can make of any text in an alphabet."""

from __future__ import annotations

from collections.abc import Iterable

from subword_tools.codes import Codes
from subword_tools.engine.marks import END_OF_WORD


class CompleteVocabulary:
    """`c@@` and `c` for each character, then `ab@@` for the merge `a b`, or `ab` for `a b</w>`.

    The characters are those of `symbols` and of the codes.
    """

    def __init__(self, symbols: Iterable[str], codes: Codes, separator: str = "@@") -> None:
        self.separator, self.end_stands_alone = separator, codes.version == "0.1"
        symbols = [*symbols, *(s.removesuffix(END_OF_WORD) for merge in codes for s in merge)]
        characters = sorted(set("".join(symbols)))
        self.pieces = dict.fromkeys(c + end for c in characters for end in (separator, ""))
        for left, right in codes:
            self.pieces |= self.new_pieces(left, right)

    def new_pieces(self, left: str, right: str) -> dict[str, None]:
        """What one more merge would add. That is nothing if an earlier one spells the same."""
        symbol, made = left + right, []
        ends_word = right.endswith(END_OF_WORD) and (right != END_OF_WORD or self.end_stands_alone)
        # A literal </w> in the text can give a symbol that also stands inside words.
        if not ends_word or right + self.separator in self.pieces:
            made.append(symbol + self.separator)
            if self.end_stands_alone:  # then it may end a word without taking in the </w>
                made.append(symbol)
        if ends_word:
            made.append(symbol.removesuffix(END_OF_WORD))
        return dict.fromkeys(piece for piece in made if piece not in self.pieces)
