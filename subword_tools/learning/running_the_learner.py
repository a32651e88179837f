"""Drives the engine's learner. The merge loop itself is in `engine/python/learner.py`."""

from __future__ import annotations

import sys
import time
from collections.abc import Collection, Iterator
from functools import partial
from typing import NamedTuple

from subword_tools.engine import kernels
from subword_tools.engine.marks import MAX_COUNT, as_symbols
from subword_tools.errors import BpeError
from subword_tools.files.threads.workers import in_background, threads, usable_workers
from subword_tools.model.counts import Counts
from subword_tools.model.formats.count_tables import refusing_overflow
from subword_tools.model.merges import Merges
from subword_tools.model.mix_ups import warn_if_segmented
from subword_tools.model.model import Model
from subword_tools.segment.pipeline import token_stages

_QUICK_STEP = 0.05  # seconds
# The learner's threads share each long merge, which pays only if each has many words. One of them
# does part of every merge alone, so more than a few would gain little.
_WORDS_A_THREAD = 1 << 18
_MOST_THREADS = 4


class LearnedMerge(NamedTuple):
    """A merge, with how often its pair occurred when it was chosen."""

    left: str
    right: str
    frequency: int


def tokens_to_merge(words: Counts, model: Model) -> Counts:
    """Count the tokens that segmenting would merge, so that no merge is spent on anything else.

    In plain text with nothing to keep whole, the tokens are the words.
    """
    warn_if_segmented(words)
    tokens = words
    if stages := token_stages(model):
        to_tokens = kernels.Sequence([*stages, kernels.BareTokens()])
        tokens = words.recount(to_tokens.rewrite)
    refuse_empty(tokens)
    return tokens


def refuse_empty(tokens: Counts) -> None:
    """Refuse a text that has nothing to merge."""
    if not tokens:
        raise BpeError(f"{tokens.name}: no words to learn from; check that the input is not empty")


def start_learner(
    tokens: Counts,
    old: Merges,
    min_frequency: int,
    expected_merges: int,
    never_merged: Collection[str],
    longest: int = sys.maxsize,
) -> kernels.Learner:
    """Set up a learner on the tokens, as the `old` merges have already cut them.

    No merge will make a piece of more than `longest` characters.
    """
    starts_in_pieces = bool(old.lines)
    if starts_in_pieces:
        merger = old.stage()
        tokens = tokens.recount(lambda lines: as_symbols(merger.rewrite(lines)))
    set_up = partial(
        kernels.Learner,
        tokens.kernel,
        min(max(min_frequency, 1), MAX_COUNT + 1),
        min(expected_merges, sys.maxsize),
        starts_in_pieces,
        "\n".join(never_merged).encode(),
        _threads_for(tokens),
        not old.end_stands_alone,
        longest,
    )
    with refusing_overflow(tokens.name):
        return in_background(set_up)


def _threads_for(tokens: Counts) -> int:
    """Return how many threads the learner should divide the tokens among."""
    worthwhile = max(len(tokens) // _WORDS_A_THREAD, 1)
    return min(worthwhile, _MOST_THREADS, usable_workers(tokens.workers))


def next_merges(learner: kernels.Learner, count: int) -> Iterator[LearnedMerge]:
    """Yield up to `count` more merges, as the learner makes them.

    The first merges are slow and the later ones quick. So the learner is asked for one at first,
    and then for more at a time, so that a caller can report each merge, and notice Ctrl-C, without
    a long wait.
    """
    step = 1
    with threads(1) as pool:
        while count:
            started = time.monotonic()
            made = pool.submit(learner.learn, min(step, count)).result()
            if not made:
                return
            if time.monotonic() - started < _QUICK_STEP:
                step *= 2
            count -= len(made)
            yield from map(LearnedMerge._make, made)
