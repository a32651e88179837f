"""What both kinds of tokenizer need in order to gain merges and pieces from a text."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from dataclasses import replace
from typing import NamedTuple

from subword_tools.engine import kernels
from subword_tools.engine.unicode import NUMBER, characters
from subword_tools.learning.running_the_learner import LearnedMerge, next_merges, start_learner
from subword_tools.learning.weighing import StoredTexts
from subword_tools.model.counts import Counts
from subword_tools.model.id_table import IdTable
from subword_tools.model.model import Model

LONGEST_PIECE = 32  # characters, as it is written; without a limit, a repeated line is one piece
_STEPS = 1024  # a weight is rounded to a multiple of one over this

OnMerge = Callable[[int, str, str, int], object]


class Weighed(NamedTuple):
    """The tokens of all the texts, with the count of each multiplied by the weight of its text."""

    tokens: Counts
    unit: int = 1  # what one occurrence counts in a text whose weight is 1
    once: Set[int] = frozenset([1])  # what one occurrence counts in each of the texts

    @classmethod
    def of(cls, texts: StoredTexts, weights: Sequence[float]) -> Weighed:
        """Add up the texts, with these weights.

        An occurrence counts a multiple of `_STEPS`, and 1 more. So several light occurrences do not
        add up to just what a heavy one counts, and a frequency shows if a pair was seen only once.
        """
        once = [max(round(weight * _STEPS), 1) * _STEPS + 1 for weight in weights]
        return cls(texts.added_up(once), _STEPS * _STEPS, frozenset(once))

    def start_learner(self, model: Model, expected_merges: int) -> kernels.Learner:
        """Set up a learner that goes on from the model's merges. The tokens may hold no marks.

        The learner copies the tokens, and needs the memory, so they are forgotten here.
        """
        digits = []
        if model.split_digits:
            alphabet = self.tokens.characters()
            digits = [each for each in alphabet if characters().kind(each) == NUMBER]
        longest = LONGEST_PIECE - 2 * len(model.spelling.separator)  # one may stand on each side
        seen_twice = 2 * min(self.once)
        learner = start_learner(
            self.tokens,
            model.merges,
            seen_twice,
            expected_merges,
            digits,
            max(longest, LONGEST_PIECE // 2),
        )
        self.tokens.kernel = kernels.WordCounts()
        return learner

    def merges_of(self, learner: kernels.Learner, count: int) -> Iterator[LearnedMerge]:
        """Yield up to `count` more merges, and pass over each whose pair was seen only once.

        A high weight makes such a pair look frequent, but other text will hardly have it.
        """
        while count:
            passed_over = 0
            for merge in next_merges(learner, count):
                if merge.frequency in self.once:
                    passed_over += 1
                else:
                    yield merge
            count = passed_over


def with_merges(
    model: Model, new: Iterable[LearnedMerge], unit: int, on_merge: OnMerge | None
) -> Model:
    """Return the model with more merges, and report each one, with its frequency in whole units."""
    pairs = list(model.merges.pairs)
    for left, right, frequency in new:
        if on_merge:
            on_merge(len(pairs), left, right, frequency // unit)
        pairs.append((left, right))
    return replace(model, merges=model.merges.with_pairs(pairs))


def with_pieces(model: Model, pieces: Iterable[str]) -> Model:
    """Return the model with an id for each of these pieces that has none, after its highest."""
    table = model.id_table
    new = [piece for piece in dict.fromkeys(pieces) if piece not in table.ids]
    rows = [(piece, number) for number, piece in enumerate(new, table.size)]
    return replace(
        model,
        table=IdTable(table.name, table.entries + rows, table.special_ids),
        vocabulary=model.vocabulary and {*model.vocabulary, *map(str.encode, new)},
    )
