"""Learning codes from word counts. The merge loop itself is in `engine/python/learner.py`."""

from __future__ import annotations

import operator
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial

from subword_tools.engine import kernels
from subword_tools.engine.marks import END_OF_WORD, MAX_COUNT, as_symbols
from subword_tools.errors import ArgumentError, BpeError, warn
from subword_tools.files.inputs import Source
from subword_tools.files.threads import in_background, threads
from subword_tools.model.codes import Codes, as_codes, merger_of
from subword_tools.model.complete_vocabulary import CompleteVocabulary
from subword_tools.model.count_tables import refusing_overflow
from subword_tools.model.mix_ups import warn_if_segmented
from subword_tools.model.vocabulary import Vocabulary, counts_of, origin_of, recount
from subword_tools.train.counting import Words, counted

# subword-nmt ends a word at each of these, as str.splitlines would.
_OTHER_LINE_BREAKS = frozenset("\v\f\x1c\x1d\x1e\x85\u2028\u2029")

DEFAULT_MERGES = 10000

Merge = tuple[str, str, int]  # left, right and frequency


def learn(
    words: Words,
    merges: int | None = None,
    *,
    min_frequency: int = 2,
    total_symbols: bool = False,
    vocab_size: int | None = None,
    continue_from: Codes | Source | None = None,
    on_merge: Callable[[int, str, str, int], object] | None = None,
) -> Codes:
    """Learn up to `merges` merges (by default 10,000) from word counts, or from a text.

    With `total_symbols`, the symbols that words start as count towards `merges`. A `vocab_size`
    replaces both: learning stops when the complete vocabulary has that many entries.
    The codes in `continue_from` come first, and the words start as their pieces.
    `on_merge(rank, left, right, frequency)` is called as learning goes.
    """
    old = Codes() if continue_from is None else as_codes(continue_from)
    check_limits(merges, total_symbols, vocab_size, old)
    merges = vocab_size or (DEFAULT_MERGES if merges is None else merges)
    words = counted(words)
    if not words:
        raise BpeError(
            f"{origin_of(words)}: no words to learn from; check that the input is not empty"
        )

    warn_if_segmented(words)
    learner = _start(words, old, min_frequency, merges)
    alphabet = learner.alphabet().decode().split("\n")[:-1]
    _warn_of_line_breaks(alphabet)
    if total_symbols:
        if merges <= len(alphabet):
            warn(f"the characters alone are {len(alphabet)} symbols; ask for more than that")
        merges = max(merges - len(alphabet), 0)
    if vocab_size:
        complete = CompleteVocabulary((s.removesuffix(END_OF_WORD) for s in alphabet), old)
        made = _merge_until_full(learner, complete, vocab_size)
    else:
        made = _merge_in_steps(learner, merges)

    learned = list(old)
    for left, right, frequency in made:
        if on_merge:
            on_merge(len(learned), left, right, frequency)
        learned.append((left, right))
    done = len(complete.pieces) if vocab_size else len(learned) - len(old)
    if done < merges:
        unit = "entries" if vocab_size else "merges"
        warn(f"no pair has frequency >= {min_frequency}. Stopping after {done} of {merges} {unit}")
    return Codes(learned)


def check_limits(
    merges: int | None, total_symbols: bool, vocab_size: int | None, old: Codes
) -> None:
    if merges is not None and operator.index(merges) < 0:
        raise ArgumentError("`merges` cannot be negative")
    if vocab_size is not None and operator.index(vocab_size) < 1:
        raise ArgumentError("`vocab_size` must be at least 1")
    if vocab_size and (merges is not None or total_symbols):
        raise ArgumentError(
            "a vocabulary size sets the number of merges, so give neither `merges` nor "
            "`total_symbols`"
        )
    if old and total_symbols:
        raise ArgumentError(
            "with codes to continue from, `merges` counts only new merges, so give no "
            "`total_symbols`"
        )
    if old.version == "0.1":  # as an empty file is read, too
        raise BpeError(
            "the codes to continue from are empty or of version 0.1; give what learn-bpe wrote"
        )


def _start(words: Vocabulary, old: Codes, min_frequency: int, merges: int) -> kernels.Learner:
    if old:
        merger = merger_of(old)
        words = recount(words, lambda lines: as_symbols(merger.rewrite(lines)), None)
    least = min(max(min_frequency, 1), MAX_COUNT + 1)
    start = partial(kernels.Learner, counts_of(words), least, min(merges, sys.maxsize), bool(old))
    with refusing_overflow(origin_of(words)):
        return in_background(start)


def _merge_until_full(
    learner: kernels.Learner, complete: CompleteVocabulary, size: int
) -> Iterator[Merge]:
    if len(complete.pieces) > size:
        raise BpeError(
            f"the vocabulary has {len(complete.pieces)} entries before learning, two for each "
            f"character and one for each old merge; ask for at least that many, not {size}"
        )
    # Nearly every merge adds one entry, so the first round is nearly always the only one.
    while True:
        merge = None
        for merge in _merge_in_steps(learner, size - len(complete.pieces)):
            complete.add(*merge[:2])
            if (reached := len(complete.pieces)) > size:
                raise BpeError(
                    f"a literal </w> in the text makes one merge add several entries, past {size}; "
                    f"ask for {reached}"
                )
            yield merge
        if merge is None:
            return


def _merge_in_steps(learner: kernels.Learner, merges: int) -> Iterator[Merge]:
    """Ask the learner for more merges at a time as they get quicker, so that the log stays live."""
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
