"""Gives a portable tokenizer more merges and pieces, until it has as many ids as are wanted.

An id is worth the ids that it saves in the text. A merge saves one each time that its pair occurs.
A character saves its bytes but one, since without an id it is written as those. So the characters
and the merges are taken in turn, whichever is worth more.

A character occurs at least as often as any pair that holds it, and the learner makes a piece before
it builds on it. So both parts of every merge have an id, as SentencePiece needs.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator

from subword_tools.engine import kernels
from subword_tools.learning.growing import OnMerge, Weighed, with_merges, with_pieces
from subword_tools.learning.running_the_learner import LearnedMerge
from subword_tools.model.counts import Counts
from subword_tools.model.model import Model
from subword_tools.segment.pipeline import keeping_stages
from subword_tools.spelling.portable import PortableSpelling

# A character's later bytes count several times. On their own they mean nothing to a model. And
# otherwise a script with thousands of characters would lose its ids to the words of other scripts.
# At 2, as with a separator, Chinese among twelve other languages took 4% more ids than at 4.
_COST_OF_A_LATER_BYTE = 4


def tokens_of(words: Counts, model: Model) -> Counts:
    """Count the parts of words that a piece may be learned from."""
    assert isinstance(model.spelling, PortableSpelling)
    stages = kernels.Sequence([*keeping_stages(model), model.spelling.cutter()])
    return words.recount(stages.rewrite)


def grow(model: Model, text: Weighed, room: int, on_merge: OnMerge | None) -> Model:
    """Return the model with up to `room` more ids, for the pieces that are worth most."""
    waiting = deque(_new_characters(text.tokens, model))
    merges = text.merges_of(text.start_learner(model, room), room)
    pieces: list[str] = []

    def merges_that_fit() -> Iterator[LearnedMerge]:
        for merge in merges:
            while waiting and waiting[0][0] >= merge.frequency:
                _, character = waiting.popleft()
                pieces.append(character)
            if len(pieces) >= room:
                return
            pieces.append(merge.left + merge.right)
            yield merge

    model = with_merges(model, merges_that_fit(), text.unit, on_merge)
    pieces += [character for _, character in waiting]
    return with_pieces(model, pieces[:room])


def _new_characters(tokens: Counts, model: Model) -> list[tuple[int, str]]:
    """Return each character that has no id, after what it is worth. The best comes first.

    An ASCII character saves nothing by itself, but a model reads it better than a byte piece.
    """
    worth = []
    for character, count in tokens.characters().items():
        if character not in model.id_table.ids:
            later_bytes = len(character.encode()) - 1
            worth.append((count * max(later_bytes * _COST_OF_A_LATER_BYTE, 1), character))
    return sorted(worth, reverse=True)
