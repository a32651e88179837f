"""Learning codes from word counts. The merge loop itself is in `engine/python/learner.py`."""

from __future__ import annotations

import operator
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from subword_tools.engine import kernels
from subword_tools.engine.marks import END_OF_WORD, MAX_COUNT, as_symbols
from subword_tools.errors import ArgumentError, BpeError, warn
from subword_tools.files.inputs import Source
from subword_tools.files.threads import in_background, threads
from subword_tools.model.alphabet import check_coverage, uncovered_characters
from subword_tools.model.codes import Codes, as_codes, merger_of, mode_of, read_as
from subword_tools.model.count_tables import refusing_overflow
from subword_tools.model.mix_ups import warn_if_segmented
from subword_tools.model.mode import Mode
from subword_tools.model.vocabulary import Vocabulary, counts_of, origin_of, recount
from subword_tools.segment.raw_vocabulary import complete_vocabulary
from subword_tools.segment.settings import Settings
from subword_tools.train.counting import Words, counted
from subword_tools.train.tokens import escaped_characters, tokens_to_merge
from subword_tools.train.vocabulary_size import Merge, merge_until_full

# subword-nmt ends a word at each of these, as str.splitlines would.
_OTHER_LINE_BREAKS = frozenset("\v\f\x1c\x1d\x1e\x85\u2028\u2029")

DEFAULT_MERGES = 10000


def learn(
    words: Words,
    merges: int | None = None,
    *,
    min_frequency: int = 2,
    total_symbols: bool = False,
    vocab_size: int | None = None,
    continue_from: Codes | Source | None = None,
    raw: bool = False,
    fold_case: bool = False,
    glossaries: Iterable[str] = (),
    protect: Source | None = None,
    character_coverage: float = 1.0,
    on_merge: Callable[[int, str, str, int], object] | None = None,
) -> Codes:
    """Learn up to `merges` merges (by default 10,000) from word counts, or from a text.

    With `total_symbols`, the symbols that words start as count towards `merges`. A `vocab_size`
    replaces both: learning stops when the complete vocabulary has that many entries.
    The codes in `continue_from` come first, and the words start as their pieces.
    `raw` splits off punctuation first, and `fold_case` also lowers case; the codes record both.
    No merge is spent on `glossaries` and `protect`, which are as in `Segmenter`, nor on characters
    beyond the most frequent ones that make up the share `character_coverage` of the text.
    `on_merge(rank, left, right, frequency)` is called as learning goes.
    """
    old = starting_codes(continue_from, raw, fold_case)
    check_limits(merges, total_symbols, vocab_size, old)
    merges = vocab_size or (DEFAULT_MERGES if merges is None else merges)
    check_coverage(character_coverage)
    settings = Settings.reserving(old, glossaries, protect)
    words = counted(words)
    warn_if_segmented(words)
    if not (tokens := tokens_to_merge(words, settings)):
        raise BpeError(
            f"{origin_of(words)}: no words to learn from; check that the input is not empty"
        )

    left_out = uncovered_characters(tokens, character_coverage)
    learner = _start(tokens, old, min_frequency, merges, left_out)
    alphabet = learner.alphabet().decode().split("\n")[:-1]
    _warn_of_line_breaks(alphabet)
    if total_symbols:
        if merges <= len(alphabet):
            warn(f"the characters alone are {len(alphabet)} symbols; ask for more than that")
        merges = max(merges - len(alphabet), 0)
    if vocab_size:
        symbols = [symbol.removesuffix(END_OF_WORD) for symbol in alphabet]
        symbols += escaped_characters(words, settings.separator) if old.raw else []
        complete = complete_vocabulary(symbols, old, "@@", settings.protected)
        made = merge_until_full(partial(_merge_in_steps, learner), complete, vocab_size, old.raw)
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
    return Codes(learned, raw=old.raw, fold_case=old.fold_case)


def starting_codes(continue_from: Codes | Source | None, raw: bool, fold_case: bool) -> Codes:
    """The codes to add to, perhaps with no merges, in the mode to learn in."""
    old, wanted = (
        Codes() if continue_from is None else as_codes(continue_from),
        Mode.of(raw, fold_case),
    )
    if wanted <= mode_of(old):
        return old
    if old:
        raise ArgumentError(
            f"the codes to continue from are {mode_of(old)}, and cannot become {wanted}; "
            "learn new ones"
        )
    return read_as(old, old.version, wanted)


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


def _start(
    words: Vocabulary, old: Codes, min_frequency: int, merges: int, left_out: set[str]
) -> kernels.Learner:
    if old:
        merger = merger_of(old)
        words = recount(words, lambda lines: as_symbols(merger.rewrite(lines)), None)
    least = min(max(min_frequency, 1), MAX_COUNT + 1)
    expected, never_merged = min(merges, sys.maxsize), "\n".join(left_out).encode()
    start = partial(kernels.Learner, counts_of(words), least, expected, bool(old), never_merged)
    with refusing_overflow(origin_of(words)):
        return in_background(start)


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
