"""A vocabulary: words, or pieces, with their counts.

The engine holds them, so millions of words become Python strings only if someone asks. The
functions below the class give the rest of the package that form.
"""

from __future__ import annotations

import operator
import re
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, partial
from itertools import chain
from typing import Any

from subword_tools.engine import kernels
from subword_tools.engine.marks import MAX_COUNT
from subword_tools.errors import ArgumentError, BpeError, warn
from subword_tools.files.inputs import Source, files_of, name_of
from subword_tools.files.outputs import Destination, open_output
from subword_tools.files.threads import in_background, process_in_order, ready
from subword_tools.model.count_tables import entries_of, refusing_overflow, table_of
from subword_tools.model.vocabulary_formats import read_listing
from subword_tools.pickles import State, upgraded, versioned

_WORD = re.compile(r"[^ \r\n]+")
_WORDS_AT_ONCE = 1 << 15
_BYTES_A_WORD = 16  # a guess, which only decides whether the work is worth a thread


class Vocabulary(Mapping[str, int]):
    """A read-only mapping from word to count: most frequent first, ties by first appearance."""

    def __init__(self, counts: Mapping[str, int] | None = None) -> None:
        self._counts = kernels.WordCounts()
        self._origin = "<counts>"  # for messages
        if counts:
            _check_types(counts)
            if not all(map(_WORD.fullmatch, counts)):
                raise ArgumentError("a word cannot be empty or hold a space, CR or LF")
            if not all(0 <= operator.index(count) <= MAX_COUNT for count in counts.values()):
                raise ArgumentError("a count must be from 0 to 2**63 - 1")
            self._counts.add_lines(
                "\n".join(counts).encode(), array("Q", counts.values()).tobytes()
            )

    @classmethod
    def load(
        cls, source: Source, *, threshold: int | None = None, separator: str = "@@"
    ) -> Vocabulary:
        """Read the entries whose count reaches the threshold, from any toolkit's vocabulary.

        An entry with no count, or with an id, counts once. The `separator` is for the pieces that
        Hugging Face writes without one.
        """
        return _fill(cls(), source, threshold, separator, counts_matter=True)

    def save(self, destination: Destination) -> None:
        with open_output(destination) as write:
            write(bytes(self))

    def most_common(self, n: int | None = None) -> list[tuple[str, int]]:
        """The `n` most frequent words with their counts, or all of them, as in a Counter."""
        lines = bytes(self).split(b"\n", len(self) if n is None else min(max(n, 0), len(self)))
        return [(word.decode(), int(count)) for word, count in (x.split(b" ") for x in lines[:-1])]

    def __add__(self, other: Mapping[str, int]) -> Vocabulary:
        return (
            add_up([self, as_vocabulary(other)]) if isinstance(other, Mapping) else NotImplemented
        )

    def __bytes__(self) -> bytes:
        return in_background(self._counts.table)

    def __len__(self) -> int:
        return len(self._counts)

    def __iter__(self) -> Iterator[str]:
        return iter(self._dict)

    def __getitem__(self, word: str) -> int:
        return self._dict[word]

    def __repr__(self) -> str:
        return f"<Vocabulary: {len(self)} words>"

    def __reduce__(self) -> tuple[Any, ...]:
        words, counts = self._counts.words_and_counts()
        return type(self), (), versioned(name=self._origin, words=words, counts=counts)

    def __setstate__(self, state: State) -> None:
        state = upgraded(state)
        self._origin = state["name"]
        self._counts.add_lines(state["words"], state["counts"])

    @cached_property
    def _dict(self) -> dict[str, int]:
        fields = self._counts.table().decode().replace("\n", " ").split(" ")
        return dict(zip(fields[:-1:2], map(int, fields[1::2]), strict=True))


def _check_types(counts: Mapping[str, int]) -> None:
    if not hasattr(counts, "items"):
        raise TypeError(f"counts must be a mapping, not {type(counts).__name__}")
    for row, (word, count) in enumerate(counts.items(), 1):
        if not (isinstance(word, str) and hasattr(count, "__index__")):
            raise TypeError(f"row {row} is {word!r}: {count!r}, not a string and a whole number")


def _fill(
    vocabulary: Vocabulary,
    source: Source,
    threshold: int | None,
    separator: str,
    counts_matter: bool,
) -> Vocabulary:
    vocabulary._origin = name_of(source)
    for file in files_of(source):
        name, listing = name_of(file), read_listing(file, separator, threshold is not None)
        table = listing.table
        if listing.has_ids:
            if threshold is not None:
                raise BpeError(f"{name}: its numbers are ids, not counts, so give no `threshold`")
            if counts_matter or not listing.is_map:
                warn(f"{name}: its numbers are ids, so the order is kept and each count is 1")
            table = table_of((piece, 1) for piece in listing.in_order_of_ids())
        elif threshold is not None:
            table = table_of(entry for entry in entries_of(table) if entry[1] >= threshold)
        with refusing_overflow(name):
            vocabulary._counts.add_table(table)
    return vocabulary


def known_pieces(source: Source, separator: str, threshold: int | None = None) -> Vocabulary:
    """As `Vocabulary.load`, for a caller that asks only which pieces there are."""
    return _fill(Vocabulary(), source, threshold, separator, counts_matter=False)


def as_vocabulary(counts: Mapping[str, int]) -> Vocabulary:
    return counts if isinstance(counts, Vocabulary) else Vocabulary(counts)


def empty_vocabulary(origin: str) -> Vocabulary:
    """One to fill through `counts_of`, before anyone else sees it."""
    vocabulary = Vocabulary()
    vocabulary._origin = origin
    return vocabulary


def counts_of(vocabulary: Vocabulary) -> kernels.WordCounts:
    return vocabulary._counts


def origin_of(vocabulary: Vocabulary) -> str:
    """What messages call it: mostly the name of its file."""
    return vocabulary._origin


def words_of(vocabulary: Vocabulary) -> list[bytes]:
    """In order of first appearance."""
    return vocabulary._counts.words_and_counts()[0].split(b"\n")[:-1]


def frequencies_of(vocabulary: Vocabulary) -> array[int]:
    """The count of each word of `words_of`."""
    return array("Q", vocabulary._counts.words_and_counts()[1])


def add_up(vocabularies: Iterable[Vocabulary]) -> Vocabulary:
    """Their sum. It takes them one at a time, so an iterator need not hold them all."""
    parts = iter(vocabularies)
    first, second = next(parts, Vocabulary()), next(parts, None)
    if second is None:
        return first
    others = " and the other inputs"
    total = empty_vocabulary(first._origin.removesuffix(others) + others)
    parts = chain(iter([first, second]), parts)
    del first, second
    for part in parts:
        with refusing_overflow(total._origin):
            in_background(partial(total._counts.add_counts, part._counts))
    return total


def recount(
    words: Vocabulary, rewrite: Callable[[bytes], bytes], workers: int | None
) -> Vocabulary:
    """What counting would have given if each word of the text had first been rewritten.

    Only the distinct words go through `rewrite`, one a line, in order of first appearance.
    """
    result = empty_vocabulary(words._origin)

    def count(first: int) -> kernels.WordCounts:
        lines, counts = words._counts.words_and_counts(first, first + _WORDS_AT_ONCE)
        part = kernels.WordCounts()
        part.add_lines(rewrite(lines), counts)
        result._counts.take_known(part)  # only new words must wait, to be added in order
        return part

    firsts = range(0, len(words), _WORDS_AT_ONCE)
    size = _BYTES_A_WORD * min(len(words), _WORDS_AT_ONCE)
    tasks = (ready(first, size) for first in firsts)
    with refusing_overflow(words._origin):
        process_in_order(tasks, count, result._counts.add_counts, workers)
    return result
