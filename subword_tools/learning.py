"""Learning codes from word counts. The merge loop itself is in `engine/python/learner.py`."""

from __future__ import annotations

import operator
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from functools import partial

from subword_tools.codes import Codes
from subword_tools.counting import count_words
from subword_tools.engine import kernels
from subword_tools.engine.marks import MAX_COUNT
from subword_tools.errors import BpeError, warn
from subword_tools.inputs import Source
from subword_tools.parallel import in_background, threads
from subword_tools.tables import refusing_overflow
from subword_tools.vocabulary import Vocabulary

# subword-nmt ends a word at each of these, as str.splitlines would.
_OTHER_LINE_BREAKS = frozenset("\v\f\x1c\x1d\x1e\x85\u2028\u2029")


def learn(
    words: Mapping[str, int] | Source,
    merges: int = 10000,
    *,
    min_frequency: int = 2,
    total_symbols: bool = False,
    on_merge: Callable[[int, str, str, int], object] | None = None,
) -> Codes:
    """Learn up to `merges` merges from word counts, or from a text.

    With `total_symbols`, the symbols that words start as count towards `merges`.
    `on_merge(rank, left, right, frequency)` is called as learning goes.
    """
    if operator.index(merges) < 0:
        raise ValueError("merges cannot be negative")
    if not isinstance(words, Vocabulary):
        words = Vocabulary(words) if isinstance(words, Mapping) else count_words(words)
    if not words:
        raise BpeError(f"{words._name}: no words to learn from; check that the input is not empty")

    least = min(max(min_frequency, 1), MAX_COUNT + 1)
    start = partial(kernels.Learner, words._counts, least, min(merges, sys.maxsize), False)
    with refusing_overflow(words._name):
        learner = in_background(start)
    alphabet = learner.alphabet().decode().split("\n")[:-1]
    _warn_of_line_breaks(alphabet)
    if total_symbols:
        if merges <= len(alphabet):
            warn(f"the characters alone are {len(alphabet)} symbols; ask for more than that")
        merges = max(merges - len(alphabet), 0)

    learned: list[tuple[str, str]] = []
    for left, right, frequency in _merge_in_steps(learner, merges):
        if on_merge:
            on_merge(len(learned), left, right, frequency)
        learned.append((left, right))
    if len(learned) < merges:
        warn(
            f"no pair has frequency >= {min_frequency}. "
            f"Stopping after {len(learned)} of {merges} merges"
        )
    return Codes(learned)


def _merge_in_steps(learner: kernels.Learner, merges: int) -> Iterator[tuple[str, str, int]]:
    """Later merges are quicker, so steps grow for as long as the log stays live."""
    step = 1
    with threads(1) as pool:
        while merges:
            started = time.monotonic()
            made = pool.submit(learner.learn, min(step, merges)).result()
            if not made:
                return
            if time.monotonic() - started < 0.05:
                step *= 2
            merges -= len(made)
            yield from made


def _warn_of_line_breaks(alphabet: list[str]) -> None:
    if found := _OTHER_LINE_BREAKS.intersection("".join(alphabet)):
        names = ", ".join(f"U+{ord(character):04X}" for character in sorted(found))
        warn(
            f"the text holds {names}, which subword-nmt takes for the end of a word, so its codes "
            "can differ; replace such characters with spaces to get the same codes from both"
        )
