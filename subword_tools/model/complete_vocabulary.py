"""Lists every piece that some merges can make of any text in an alphabet.

Rare characters would fill such a vocabulary, so `uncovered_characters` finds those to leave out.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeAlias

from subword_tools.engine.marks import END_OF_WORD, Pair, without_marks
from subword_tools.engine.unicode import ESCAPED, LETTER
from subword_tools.errors import ArgumentError
from subword_tools.model.counts import Counts
from subword_tools.model.merges import Merges
from subword_tools.model.vocabulary import vocabulary_with
from subword_tools.spelling import Spelling
from subword_tools.spelling.raw import RawSpelling

# Each kind keeps its `pieces` in order, as the keys of a dictionary, and can `add` one more merge.
CompleteVocabulary: TypeAlias = "CompletePlainVocabulary | CompleteRawVocabulary"


def complete_vocabulary(
    spelling: Spelling, alphabet: Iterable[str], merges: Merges, protected: Iterable[str]
) -> CompleteVocabulary:
    """List every piece that the merges can make, and the protected strings.

    The characters are those of the strings in `alphabet`, and those of the merges.
    """
    if isinstance(spelling, RawSpelling):
        return CompleteRawVocabulary(alphabet, merges, spelling, protected)
    return CompletePlainVocabulary(alphabet, merges, spelling.separator, protected)


def check_coverage(coverage: float) -> None:
    """Refuse a `character_coverage` unless it is above 0 and at most 1."""
    if not 0 < coverage <= 1:
        raise ArgumentError(f"`character_coverage` must be above 0 and at most 1, not {coverage}")


def uncovered_characters(texts: Counts, coverage: float) -> set[str]:
    """Return the characters that are too rare to be needed for the share `coverage` of a text.

    Characters are taken, most frequent first, until they make up that share of the counted texts.
    The others are returned. Ties go by code point, so words and their pieces give the same answer.
    """
    if coverage == 1:
        return set()
    into_characters = Merges().stage().rewrite  # with no merges, each character is a piece
    characters = texts.recount(lambda lines: without_marks(into_characters(lines)))
    counts = vocabulary_with(characters)
    total = sum(counts.values())
    covered = 0
    uncovered = set()
    for character in sorted(counts, key=lambda character: (-counts[character], character)):
        if total and covered / total >= coverage:
            uncovered.add(character)
        covered += counts[character]
    return uncovered


class CompletePlainVocabulary:
    """Lists every piece that plain codes can make: two for each character, and one for a merge.

    The character `c` gives `c@@` and `c`. The merge `a b` gives `ab@@`, and `a b</w>` gives `ab`.
    A protected string is listed without the separator and with it, since its word may go on.
    """

    def __init__(
        self,
        alphabet: Iterable[str],
        merges: Merges,
        separator: str = "@@",
        protected: Iterable[str] = (),
    ) -> None:
        self.separator = separator
        self.end_stands_alone = merges.end_stands_alone
        self.pieces: dict[str, None] = {}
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
        """Add the pieces that one more merge can make."""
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


class CompleteRawVocabulary:
    """Lists every piece that raw codes can make, with the separator in each place it may have.

    The pieces for spaces and capitals come first, then the characters, and then the merges.
    A symbol with a letter has the same forms as in plain text. Any other symbol may also touch a
    neighbouring token on either side, so the digit 4 gives `4@@`, `4`, `@@4@@` and `@@4`.
    """

    def __init__(
        self,
        alphabet: Iterable[str],
        merges: Merges,
        spelling: RawSpelling,
        protected: Iterable[str],
    ) -> None:
        self.separator = spelling.separator
        self.characters = spelling.characters
        self.end_stands_alone = merges.end_stands_alone
        self.pieces = dict.fromkeys(spelling.fixed_pieces())

        listed = (set("".join(alphabet)) | merges.characters()) - {" ", "\n"}
        if spelling.fold_case:
            listed |= self._other_cases(listed)
        for character in sorted(listed):
            is_escaped = self.characters.kind(character) == ESCAPED
            text = f"<U+{ord(character):04X}>" if is_escaped else character
            self._add_forms(text, self._has_letter(character), may_go_on=True, may_end=True)
        for merge in merges.pairs:
            self.add(merge)
        self.pieces.update(dict.fromkeys(filter(spelling.can_stay_whole, protected)))

    def add(self, merge: Pair) -> None:
        """Add the pieces that one more merge can make."""
        left, right = merge
        text = (left + right).removesuffix(END_OF_WORD)
        ends_token = right.endswith(END_OF_WORD)
        self._add_forms(
            text,
            self._has_letter(text),
            may_go_on=not ends_token,
            may_end=ends_token or self.end_stands_alone,
        )

    def _add_forms(self, text: str, has_letter: bool, may_go_on: bool, may_end: bool) -> None:
        """Add each way to write a symbol: as `ab@@` if more may follow it, as `ab` if it may end.

        One that has no letter may also have the separator before it.
        """
        takes_joining_separators = not has_letter
        starts = [""]
        if takes_joining_separators:
            starts.append(self.separator)
        ends = []
        if may_go_on or takes_joining_separators:
            ends.append(self.separator)
        if may_end:
            ends.append("")
        for start in starts:
            for end in ends:
                self.pieces[start + text + end] = None

    def _has_letter(self, text: str) -> bool:
        return LETTER in map(self.characters.kind, text)

    def _other_cases(self, alphabet: set[str]) -> set[str]:
        """Return the capital and the small form of each letter in the alphabet.

        Learning has lowered the text, so we cannot tell which of them it had.
        """
        to_lower, to_upper = self.characters.lower_and_upper()
        both_cases = set()
        for capital, small in to_lower.items():
            pair = {chr(capital), chr(small)}
            if to_upper.get(small) == capital and not alphabet.isdisjoint(pair):
                both_cases |= pair
        return both_cases
