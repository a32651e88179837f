"""A vocabulary: words, or pieces, with their counts."""

from __future__ import annotations

import operator
import re
from array import array
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import Any

from subword_tools.engine import kernels
from subword_tools.engine.marks import MAX_COUNT
from subword_tools.errors import warn
from subword_tools.inputs import Block, Source, name_of, read_list, split_blocks
from subword_tools.outputs import Destination, open_output
from subword_tools.parallel import in_background, process_in_order
from subword_tools.tables import clean_table, refusing_overflow

_WORD = re.compile(r"[^ \r\n]+")


class Vocabulary(Mapping[str, int]):
    """A read-only mapping from word to count: most frequent first, ties by first appearance."""

    def __init__(self, counts: Mapping[str, int] | None = None) -> None:
        # The engine holds the words. Millions of them become Python strings only if asked for.
        self._counts = kernels.WordCounts()
        self._name = "<counts>"  # where they came from, for messages
        if counts:
            if not all(map(_WORD.fullmatch, counts)):
                raise ValueError("a word cannot be empty or hold a space, CR or LF")
            if not all(0 <= operator.index(count) <= MAX_COUNT for count in counts.values()):
                raise ValueError("a count must be from 0 to 2**63 - 1")
            self._add_columns("\n".join(counts).encode(), array("Q", counts.values()).tobytes())

    @classmethod
    def load(cls, source: Source, *, threshold: int | None = None) -> Vocabulary:
        """Read the `word count` lines whose count reaches the threshold.

        With no threshold, a line may be a word alone, which counts once.
        """
        vocabulary = cls()
        vocabulary._name = name_of(source)
        for block in read_list(source):
            table = clean_table(block, counts_needed=threshold is not None)
            if threshold is not None:
                lines = table.splitlines(keepends=True)
                table = b"".join(x for x in lines if int(x.partition(b" ")[2]) >= threshold)
            with refusing_overflow(block.name):
                vocabulary._counts.add_table(table)
        return vocabulary

    def save(self, destination: Destination) -> None:
        with open_output(destination) as write:
            write(bytes(self))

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
        return type(self), (), (self._name, *self._counts.columns())

    def __setstate__(self, state: tuple[str, bytes, bytes]) -> None:
        self._name, words, counts = state
        self._add_columns(words, counts)

    @cached_property
    def _dict(self) -> dict[str, int]:
        fields = self._counts.table().decode().replace("\n", " ").split(" ")
        return dict(zip(fields[:-1:2], map(int, fields[1::2]), strict=True))

    def _words(self) -> list[bytes]:
        return self._counts.columns()[0].split(b"\n")[:-1]

    def _add_columns(self, words: bytes, counts: bytes) -> None:
        self._counts.add_lines(words, counts)

    def _rewritten(self, rewrite: Callable[[bytes], bytes], workers: int | None) -> Vocabulary:
        """What counting would give had the text gone through `rewrite`, which works word by word.

        Only the distinct words go through it, one a line, in order of first appearance.
        """
        words, counts = in_background(self._counts.columns)

        def count(block: Block) -> kernels.WordCounts:
            first = block.line - 1
            weights = counts[8 * first : 8 * (first + kernels.count_lines(block.data))]
            part = kernels.WordCounts()
            part.add_lines(rewrite(block.data), weights)
            return part

        result = Vocabulary()
        result._name = self._name
        with refusing_overflow(self._name):
            process_in_order(split_blocks(words), count, result._counts.add_counts, workers)
        return result


def warn_unless_segmented(pieces: Vocabulary, separator: bytes) -> None:
    if len(pieces) >= 100 and not any(piece.endswith(separator) for piece in pieces._words()):
        warn(
            f"{pieces._name}: no entry ends in {separator.decode()!r}, so it lacks most pieces; "
            "use the vocabulary of the segmented text"
        )
