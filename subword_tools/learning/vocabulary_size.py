"""Learns merges until the list of all the pieces that they can make has a given size."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from subword_tools.errors import BpeError
from subword_tools.learning.running_the_learner import LearnedMerge
from subword_tools.model.complete_vocabulary import CompleteRawVocabulary, CompleteVocabulary


def merge_until_full(
    next_merges: Callable[[int], Iterator[LearnedMerge]], complete: CompleteVocabulary, size: int
) -> Iterator[LearnedMerge]:
    """Yield merges, and add their pieces to the vocabulary, until it has `size` entries.

    `next_merges(count)` learns up to so many more.
    In raw text, a merge of digits can add as many as four entries: `42`, `42@@`, `@@42` and
    `@@42@@`. If they do not fit, the merge is passed over, and so is any merge that builds on it.
    """
    if len(complete.pieces) > size:
        raise BpeError(
            f"the vocabulary has {len(complete.pieces)} entries before learning, for the "
            f"characters and any old merges; ask for at least that many, not {size}, or lower "
            "the `character_coverage`"
        )
    passed_over: set[str] = set()
    learner_has_more = True
    # Nearly every merge adds one entry, so the first round is nearly always the only one.
    while learner_has_more:
        learner_has_more = False
        for merge in next_merges(size - len(complete.pieces)):
            learner_has_more = True
            size_before = len(complete.pieces)
            complete.add((merge.left, merge.right))
            lacks_a_half = merge.left in passed_over or merge.right in passed_over
            if len(complete.pieces) <= size and not lacks_a_half:
                yield merge
            elif isinstance(complete, CompleteRawVocabulary):
                passed_over.add(merge.left + merge.right)
                while len(complete.pieces) > size_before:
                    complete.pieces.popitem()
            else:
                raise BpeError(
                    f"a literal </w> in the text makes one merge add several entries, past {size}; "
                    f"ask for {len(complete.pieces)}"
                )
            if len(complete.pieces) == size:
                return
