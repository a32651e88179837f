"""BPE as it is taught: on one sequence of characters, counting the pairs anew for each merge."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import TypedDict

from subword_tools.errors import ArgumentError, BpeError, warn
from subword_tools.files.driver import read_text
from subword_tools.files.reading.inputs import Source, name_of

IndexPair = tuple[int, int]  # two neighbouring tokens, as indices into the lexicon
Merge = tuple[int, int, int]  # such a pair, and how often it occurred

DEFAULT_MERGES = 10


class Step(TypedDict):
    """The list of tokens (the lexicon) and the text (the corpus), as they are after one merge."""

    merge: Merge | None
    lexicon: list[str]
    corpus: list[int]  # indices into the lexicon


class Trace(TypedDict):
    """What `trace` returns: every step, and the pieces of any further text that it was given."""

    steps: list[Step]  # the first one is the state before any merge
    applied: list[str] | None


def trace(
    source: Source,
    merges: int | None = None,
    *,
    lexicon_size: int | None = None,
    word_start: str = "",
    word_end: str = "",
    ties: str = "heap",
    apply: str | None = None,
) -> Trace:
    """Run BPE as courses teach it on a short text, and return its state after each merge.

    It stops after `merges` merges or at `lexicon_size` tokens, whichever comes first. The string
    `apply` is then segmented with the tokens that were learned.
    """
    words = read_words([source])
    if not words:
        raise BpeError(f"{name_of(source)}: no words to trace; check that the input is not empty")
    if ties not in TIE_RULES:
        raise ArgumentError(f"`ties` must be {' or '.join(TIE_RULES)}, not {ties!r}")
    for marker in word_start, word_end:
        if marker and any(marker in word for word in words):
            raise BpeError(f"the text itself holds the marker {marker!r}; choose another")
    classroom = Classroom(words, ties, word_start, word_end)

    limits = [] if merges is None else [merges]
    if lexicon_size is not None:
        characters = len(classroom.lexicon)
        if lexicon_size < characters:
            warn(f"the characters alone are {characters} tokens; ask for more than that")
        limits.append(lexicon_size - characters)
    steps = [classroom.state(None)]
    for done in range(min(limits, default=DEFAULT_MERGES)):
        merge = classroom.merge()
        if merge is None:
            warn(f"no pair is left after {done} merges")
            break
        steps.append(classroom.state(merge))
    applied = None if apply is None else classroom.segment(read_words([apply.split("\n")]))
    return Trace(steps=steps, applied=applied)


def read_words(sources: Iterable[Source]) -> list[str]:
    """Return all the words of the sources, in order."""
    blocks = (block.run() for source in sources for block in read_text(source))
    return [word for block in blocks for word in re.findall(r"[^ \r\n]+", block.data.decode())]


def first_most_frequent(frequencies: Mapping[IndexPair, int]) -> IndexPair:
    """Return the most frequent pair. Of several, take the one that comes first in the text."""
    return max(frequencies, key=frequencies.__getitem__)


def root_of_heap(frequencies: Mapping[IndexPair, int]) -> IndexPair:
    """Return the most frequent pair. Of several, take the one that ends up on top of a heap.

    The heap is a binary max-heap, built bottom up from the pairs in order of their indices.
    """
    heap = sorted(frequencies)
    for node in reversed(range(len(heap) // 2)):
        while True:
            family = [i for i in (node, 2 * node + 1, 2 * node + 2) if i < len(heap)]
            # max takes the first of equals: the node before its children, left before right.
            greatest = max(family, key=lambda i: frequencies[heap[i]])
            if greatest == node:
                break
            heap[node], heap[greatest] = heap[greatest], heap[node]
            node = greatest
    return heap[0]


TIE_RULES: dict[str, Callable[[Mapping[IndexPair, int]], IndexPair]] = {
    "heap": root_of_heap,
    "first": first_most_frequent,
}


class Classroom:
    """BPE as courses teach it: a list of tokens (the lexicon), and the text as indices into it.

    The lexicon starts as the characters in order of first appearance. Each merge adds one token.
    """

    def __init__(
        self, words: Sequence[str], ties: str, word_start: str = "", word_end: str = ""
    ) -> None:
        self.choose = TIE_RULES[ties]
        self.word_start = word_start
        self.word_end = word_end
        tokens = self.spell(words)
        self.lexicon = list(dict.fromkeys(tokens))
        index = {token: i for i, token in enumerate(self.lexicon)}
        self.corpus = [index[token] for token in tokens]

    def spell(self, words: Sequence[str]) -> list[str]:
        """Return the characters and markers of the words: `to be` may give `t o $ b e $`.

        With no marker, the space between words is a character.
        """
        if not (self.word_start or self.word_end):
            return list(" ".join(words))
        tokens = []
        for word in words:
            tokens += [self.word_start, *word, self.word_end]
        return [token for token in tokens if token]

    def ends_word(self, index: int) -> bool:
        """Tell whether this token of the lexicon ends a word, so that no pair may start with it."""
        return bool(self.word_end) and self.lexicon[index].endswith(self.word_end)

    def state(self, merge: Merge | None) -> Step:
        """Return a record of the lexicon and the text as they are now, after this merge."""
        return Step(merge=merge, lexicon=list(self.lexicon), corpus=self.corpus)

    def merge(self) -> Merge | None:
        """Make the most frequent pair a new token, if any pair is left."""
        frequencies = Counter(pair for pair in pairwise(self.corpus) if not self.ends_word(pair[0]))
        if not frequencies:
            return None
        left, right = self.choose(frequencies)
        merged: list[int] = []
        for token in self.corpus:
            if token == right and merged and merged[-1] == left:
                merged[-1] = len(self.lexicon)
            else:
                merged.append(token)
        self.corpus = merged
        self.lexicon.append(self.lexicon[left] + self.lexicon[right])
        return left, right, frequencies[left, right]

    def segment(self, words: Sequence[str]) -> list[str]:
        """Split new words into tokens of the lexicon.

        Neighbours that spell a token are joined, from the left, until a scan changes nothing.
        """
        known = set(self.lexicon)
        pieces = self.spell(words)
        while True:
            joined: list[str] = []
            for piece in pieces:
                if joined and joined[-1] + piece in known:
                    joined[-1] += piece
                else:
                    joined.append(piece)
            if joined == pieces:
                return pieces
            pieces = joined
