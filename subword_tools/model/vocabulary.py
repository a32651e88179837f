"""The public class for a vocabulary: words, or pieces, with their counts."""

from __future__ import annotations

import operator
import re
from array import array
from collections.abc import Iterator, Mapping
from typing import Any

from subword_tools.caching import cached_attribute
from subword_tools.engine.marks import MAX_COUNT
from subword_tools.errors import ArgumentError, BpeError
from subword_tools.files.reading.inputs import Source, files_of, name_of
from subword_tools.files.threads.workers import in_background
from subword_tools.files.writing.outputs import Destination, open_output
from subword_tools.forks import importing
from subword_tools.model.counts import Counts, add_up, counts_from_lines
from subword_tools.model.formats.count_tables import text_entries_of
from subword_tools.model.formats.piece_maps import has_map_name
from subword_tools.pickles import State, upgraded, versioned

_WORD = re.compile(r"[^ \r\n]+")


class Vocabulary(Mapping[str, int]):
    """A read-only mapping from word to count: most frequent first, ties by first appearance."""

    core: Counts  # for the rest of this package, and no part of the public API

    def __init__(self, counts: Mapping[str, int] | None = None) -> None:
        self.core = _checked_counts(counts) if counts else Counts()

    @classmethod
    def load(
        cls, source: Source, *, threshold: int | None = None, separator: str = "@@"
    ) -> Vocabulary:
        """Read the entries whose count reaches the threshold, from any toolkit's vocabulary.

        An entry with no count counts once. A file that has ids is refused, as they would be lost.
        The `separator` is for the pieces that Hugging Face writes without one.
        """
        vocabulary = cls()
        vocabulary.core = _read_counts(source, threshold, separator, counts_matter=True)
        return vocabulary

    def save(self, destination: Destination) -> None:
        """Write a `word count` line for each word."""
        with open_output(destination) as write:
            write(bytes(self))

    def most_common(self, n: int | None = None) -> list[tuple[str, int]]:
        """Return the `n` most frequent words with their counts, or all of them, as in a Counter."""
        wanted = len(self) if n is None else min(max(n, 0), len(self))
        *lines, _rest = bytes(self).split(b"\n", wanted)
        entries = (line.split(b" ") for line in lines)
        return [(word.decode(), int(count)) for word, count in entries]

    def __add__(self, other: Mapping[str, int]) -> Vocabulary:
        if not isinstance(other, Mapping):
            return NotImplemented
        return vocabulary_with(add_up([self.core, as_counts(other)]))

    def __bytes__(self) -> bytes:
        return in_background(self.core.kernel.table)

    def __len__(self) -> int:
        return len(self.core)

    def __iter__(self) -> Iterator[str]:
        return iter(self._dictionary)

    def __getitem__(self, word: str) -> int:
        return self._dictionary[word]

    def __repr__(self) -> str:
        return f"<Vocabulary: {len(self)} words>"

    def __reduce__(self) -> tuple[Any, ...]:
        words, counts = self.core.kernel.words_and_counts()
        return type(self), (), versioned(name=self.core.name, words=words, counts=counts)

    def __setstate__(self, state: State) -> None:
        state = upgraded(state)
        self.core = counts_from_lines(state["name"], state["words"], state["counts"])

    @cached_attribute
    def _dictionary(self) -> dict[str, int]:
        """The words as Python strings. They are made only if someone asks for one."""
        return dict(text_entries_of(self.core.kernel.table()))


def vocabulary_with(counts: Counts) -> Vocabulary:
    """Wrap counts in the public class `Vocabulary`. Their words must be valid UTF-8."""
    vocabulary = Vocabulary()
    vocabulary.core = counts
    return vocabulary


def as_counts(counts: Mapping[str, int]) -> Counts:
    """Return the counts of a `Vocabulary`, or of any other mapping from word to count."""
    vocabulary = counts if isinstance(counts, Vocabulary) else Vocabulary(counts)
    return vocabulary.core


def known_pieces(source: Source, separator: str, threshold: int | None = None) -> Vocabulary:
    """Read a vocabulary for a caller that asks only which pieces it has.

    Unlike `Vocabulary.load`, this also takes a file that has ids.
    """
    return vocabulary_with(_read_counts(source, threshold, separator, counts_matter=False))


def _checked_counts(counts: Mapping[str, int]) -> Counts:
    """Return a caller's mapping from word to count as `Counts`, or say what is wrong with it."""
    if not hasattr(counts, "items"):
        raise TypeError(f"counts must be a mapping, not {type(counts).__name__}")
    for row, (word, count) in enumerate(counts.items(), 1):
        if not (isinstance(word, str) and hasattr(count, "__index__")):
            raise TypeError(f"row {row} is {word!r}: {count!r}, not a string and a whole number")
    if not all(map(_WORD.fullmatch, counts)):
        raise ArgumentError("a word cannot be empty or hold a space, CR or LF")
    if not all(0 <= operator.index(count) <= MAX_COUNT for count in counts.values()):
        raise ArgumentError("a count must be from 0 to 2**63 - 1")
    lines = "\n".join(counts).encode()
    return counts_from_lines("<counts>", lines, array("Q", counts.values()).tobytes())


def _read_counts(
    source: Source, threshold: int | None, separator: str, counts_matter: bool
) -> Counts:
    """Read one or more vocabulary files, and add up the entries that reach the threshold.

    A file that has ids is refused if `counts_matter`. Otherwise each of its pieces counts once.
    """
    with importing():
        from subword_tools.model.formats import vocabulary_formats as formats  # slow to import

    parts = []
    for file in files_of(source):
        if threshold is None and not counts_matter and not has_map_name(name_of(file)):
            parts.append(formats.rows_of_file(file, separator).counts())  # ids or not
            continue
        read = formats.read_vocabulary(file, separator, counts_needed=threshold is not None)
        if isinstance(read, formats.CountedRows):
            parts.append(read.counts(threshold))
        elif threshold is not None:
            raise BpeError(f"{read.name}: its numbers are ids, not counts, so give no `threshold`")
        elif counts_matter:
            raise BpeError(
                f"{read.name}: it has ids, which a Vocabulary cannot hold; give the file itself to "
                "Encoder, Segmenter or export or, if it has counts, put the greatest first"
            )
        else:
            parts.append(formats.CountedRows.once_each(read).counts())
    counts = add_up(parts)
    counts.name = name_of(source)
    return counts
