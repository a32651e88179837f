"""How often each word of a text occurs, or each token, or each piece."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from subword_tools.engine import kernels
from subword_tools.files.threads.workers import in_background, process_in_order, ready
from subword_tools.model.formats.count_tables import refusing_overflow

_WORDS_AT_ONCE = 1 << 15
_BYTES_A_WORD = 16  # a guess, which only decides whether the work is worth a thread
_AND_OTHERS = " and the other inputs"


@dataclass(eq=False)
class Counts:
    """Words with their counts, in order of first appearance.

    They are held in one compact table, so millions of words need not become Python objects. A word
    here may hold marks: bytes that no text has, which show where it was cut (`engine/marks.py`).
    Only counts without marks may be shown as a `Vocabulary`.
    """

    name: str = "<counts>"  # for messages; mostly the name of a file
    workers: int | None = None  # that counting was given; later work keeps to them
    text_size: int | None = None  # in bytes, if they were counted from one source
    kernel: kernels.WordCounts = field(default_factory=lambda: kernels.WordCounts())

    def __len__(self) -> int:
        return len(self.kernel)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the counts, to send them to another process. Other releases need not read them."""
        return (
            counts_from_lines,
            (self.name, *self.kernel.words_and_counts()),
            {"text_size": self.text_size, "workers": self.workers},
        )

    def with_workers(self, workers: int | None) -> Counts:
        """Return the same counts, with another limit on the threads that later work may use."""
        return replace(self, workers=workers)

    def lines(self, limit: int | None = None) -> bytes:
        """Return the words, one a line: all of them, or the first `limit`."""
        lines, _ = self.kernel.words_and_counts(0, len(self) if limit is None else limit)
        return lines

    def words(self) -> list[bytes]:
        """Return the distinct words as UTF-8, in order of first appearance."""
        return self.lines().split(b"\n")[:-1]

    def frequencies(self) -> array[int]:
        """Return the count of each word, in the order of `words`."""
        _, packed = self.kernel.words_and_counts()
        return array("Q", packed)

    def characters(self) -> dict[str, int]:
        """Return how often each character occurs in the counted text. No word may hold a mark."""
        lines, packed = in_background(self.kernel.characters)
        return dict(zip(lines.decode().split("\n"), array("Q", packed), strict=False))

    def total(self) -> int:
        """Return the length of the counted text, in words."""
        return sum(self.frequencies())

    def recount(self, rewrite: Callable[[bytes], bytes], workers: int | None = None) -> Counts:
        """Return what counting would have given if each word of the text had been rewritten first.

        Only the distinct words go through `rewrite`, one a line. It may turn a word into several.
        With no `workers`, it keeps to those that the words were counted with.
        """
        if workers is None:
            workers = self.workers
        result = Counts(self.name, self.workers, self.text_size)

        def count_slice(first: int) -> kernels.Tally:
            lines, frequencies = self.kernel.words_and_counts(first, first + _WORDS_AT_ONCE)
            return result.kernel.tally_lines(rewrite(lines), frequencies)

        slice_size = _BYTES_A_WORD * min(len(self), _WORDS_AT_ONCE)
        slices = (ready(first, slice_size) for first in range(0, len(self), _WORDS_AT_ONCE))
        with refusing_overflow(self.name):
            process_in_order(slices, count_slice, result.kernel.add_tally, workers)
        result.kernel.finish()
        return result


def counts_from_lines(name: str, lines: bytes, packed_frequencies: bytes) -> Counts:
    """Build counts from words, one a line, and a 64-bit number for each line."""
    counts = Counts(name)
    with refusing_overflow(name):
        counts.kernel.add_tally(counts.kernel.tally_lines(lines, packed_frequencies))
    counts.kernel.finish()
    return counts


def add_up(parts: Iterable[Counts]) -> Counts:
    """Return the sum of several counts, and change none of them.

    They are taken one at a time, so an iterator need not hold them all in memory.
    """
    rest = iter(parts)
    first = next(rest, Counts())
    second = next(rest, None)
    if second is None:
        return first
    total = Counts(first.name.removesuffix(_AND_OTHERS) + _AND_OTHERS, first.workers)

    def add(part: Counts) -> None:
        with refusing_overflow(total.name):
            in_background(partial(total.kernel.add_counts, part.kernel))

    add(first)
    add(second)
    del first, second  # so that their memory is free before the next part is made
    for part in rest:
        add(part)
    total.kernel.finish()
    return total
