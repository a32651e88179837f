"""BPE as it is taught: on one sequence of characters, counting the pairs anew for each merge."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, TypedDict

from subword_tools.engine.python.text import split_words
from subword_tools.errors import ArgumentError, BpeError, warn
from subword_tools.files.driver import read_text
from subword_tools.files.reading.inputs import Source, name_of

IndexPair = tuple[int, int]  # two neighbouring tokens, as indices into the lexicon

DEFAULT_MERGES = 10


class Step(TypedDict):
    """The state of classroom BPE after one merge."""

    merge: tuple[int, int, int] | None  # the pair that this step merged, and its frequency
    lexicon: list[str]
    corpus: list[int]  # indices into the lexicon


class Trace(TypedDict):
    """Every step of a run, and the pieces of the string `apply` if one was given."""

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
    """Run classroom BPE on a short text, and return its state after each merge.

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
    classroom = Classroom(words, Markers(word_start, word_end), ties)

    limits = [] if merges is None else [merges]
    if lexicon_size is not None:
        characters = len(classroom.lexicon)
        if lexicon_size < characters:
            warn(f"the characters alone are {characters} tokens; ask for more than that")
        limits.append(lexicon_size - characters)
    steps = [Step(merge=None, lexicon=list(classroom.lexicon), corpus=classroom.corpus)]
    for done in range(min(limits, default=DEFAULT_MERGES)):
        merge = classroom.merge()
        if merge is None:
            warn(f"no pair is left after {done} merges")
            break
        left, right, frequency = merge
        steps.append(
            Step(
                merge=(left, right, frequency),
                lexicon=list(classroom.lexicon),
                corpus=classroom.corpus,
            )
        )
    applied = None if apply is None else classroom.segment(read_words([apply.split("\n")]))
    return Trace(steps=steps, applied=applied)


def read_words(sources: Iterable[Source]) -> list[str]:
    """Return all the words of the sources, in order."""
    blocks = (block.run() for source in sources for block in read_text(source))
    return [word.decode() for block in blocks for word in split_words(block.data)]


@dataclass(frozen=True)
class Markers:
    """The marks that stand before and after each word. With neither, the space is a character."""

    start: str = ""
    end: str = ""

    def spell(self, words: Sequence[str]) -> list[str]:
        """Return the characters and marks of the words: `to be` may give `t o $ b e $`."""
        if not (self.start or self.end):
            return list(" ".join(words))
        tokens = []
        for word in words:
            if self.start:
                tokens.append(self.start)
            tokens.extend(word)
            if self.end:
                tokens.append(self.end)
        return tokens

    def closes(self, token: str) -> bool:
        """Tell whether the token ends a word, so that no pair may start with it."""
        return bool(self.end) and token.endswith(self.end)


class Merge(NamedTuple):
    """The lexicon indices of two tokens that were merged, and how often the pair occurred."""

    left: int
    right: int
    frequency: int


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
    """A run of classroom BPE, which holds a lexicon of tokens and the text as indices into it.

    The lexicon starts as the characters in order of first appearance. Each merge adds one token.
    """

    def __init__(self, words: Sequence[str], markers: Markers, ties: str) -> None:
        self.markers = markers
        self.choose = TIE_RULES[ties]
        tokens = markers.spell(words)
        self.lexicon = list(dict.fromkeys(tokens))
        index = {token: i for i, token in enumerate(self.lexicon)}
        self.corpus = [index[token] for token in tokens]

    def merge(self) -> Merge | None:
        """Make the most frequent pair a new token, if any pair is left."""
        frequencies = Counter(
            pair for pair in pairwise(self.corpus) if not self.markers.closes(self.lexicon[pair[0]])
        )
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
        return Merge(left, right, frequencies[left, right])

    def segment(self, words: Sequence[str]) -> list[str]:
        """Join neighbours that spell a token, from the left, until a scan changes nothing."""
        known = set(self.lexicon)
        pieces = self.markers.spell(words)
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
