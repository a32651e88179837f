"""Learning until the complete vocabulary has a given number of entries."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from subword_tools.errors import BpeError
from subword_tools.model.complete_vocabulary import CompleteVocabulary

Merge = tuple[str, str, int]  # left, right and frequency


def merge_until_full(
    next_merges: Callable[[int], Iterator[Merge]],
    complete: CompleteVocabulary,
    size: int,
    raw: bool,
) -> Iterator[Merge]:
    """In raw text, a merge of digits adds up to four entries. If one of the last does not fit, it
    is passed over, and so is any merge that builds on it.
    """
    if len(complete.pieces) > size:
        raise BpeError(
            f"the vocabulary has {len(complete.pieces)} entries before learning, for the "
            f"characters and any old merges; ask for at least that many, not {size}, or lower "
            "the `character_coverage`"
        )
    passed_over: set[str] = set()
    # Nearly every merge adds one entry, so the first round is nearly always the only one.
    while True:
        merge = None
        for merge in next_merges(size - len(complete.pieces)):
            left, right, _ = merge
            before = len(complete.pieces)
            complete.add(left, right)
            if len(complete.pieces) <= size and not {left, right} & passed_over:
                yield merge
            elif raw:
                passed_over.add(left + right)
                while len(complete.pieces) > before:
                    complete.pieces.popitem()
            else:
                raise BpeError(
                    f"a literal </w> in the text makes one merge add several entries, past {size}; "
                    f"ask for {len(complete.pieces)}"
                )
            if len(complete.pieces) == size:
                return
        if merge is None:
            return
