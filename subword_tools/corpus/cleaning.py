"""Cleaning a parallel corpus: each line is kept or dropped in all files together."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypedDict

import numpy
from numpy.typing import NDArray

from subword_tools.corpus.misreading import warn_of_joined_sides
from subword_tools.corpus.repeats import Flags, Hashes, HashSet, hash_together
from subword_tools.engine import kernels
from subword_tools.errors import ArgumentError, BpeError, warn
from subword_tools.files.blocks import Block, read_blocks
from subword_tools.files.columns import Columns
from subword_tools.files.driver import for_each_block
from subword_tools.files.inputs import Source, as_input, listed, name_of
from subword_tools.files.lockstep import read_in_step
from subword_tools.files.outputs import Destination, open_outputs
from subword_tools.files.overwriting import Needed, needed_files
from subword_tools.files.sources import ListedSource
from subword_tools.files.threads import Task, ready
from subword_tools.files.word_regex import word_regex_of
from subword_tools.segment.segmenter import Segmenter


class Cleaned(TypedDict):
    """How many lines `clean` read, kept and dropped."""

    lines: int
    kept: int
    dropped: dict[str, int]  # by the first rule that a line fails, for each rule in force


class _Sides(NamedTuple):
    """Measures of lines. Each array has a row for each side, and a column for each line."""

    words: NDArray[numpy.uint32]
    lengths: NDArray[numpy.uint32]  # in words or in pieces
    hashes: Hashes


def clean(
    sources: Iterable[Source],
    destinations: Iterable[Destination],
    *,
    along: Iterable[Source] = (),
    min_length: int = 1,
    max_length: int | None = None,
    max_ratio: float | None = None,
    unique: bool = False,
    exclude: Iterable[Source] = (),
    segmenter: Segmenter | None = None,
    kept_lines: Destination | None = None,
    workers: int | None = None,
) -> Cleaned:
    """Write the lines that pass every rule, unchanged, with a destination for each file.

    A side is one language's text: a source, or each chosen column of one. The files in `along` lose
    the same lines as the sources, but no rule looks at them.
    Lengths are in words or, with a `segmenter`, in pieces.
    """
    sides = [ListedSource(source) for source in listed(sources, "sources")]
    files = sides + [ListedSource(source) for source in listed(along, "along")]
    tests: list[Source] = [ListedSource(test).input for test in listed(exclude, "exclude")]
    outputs = listed(destinations, "destinations")
    numbers = [] if kept_lines is None else [kept_lines]
    if not sides or len(files) != len(outputs):
        raise ArgumentError("give at least one source, and a destination for each file")
    rules = _Rules(min_length, max_length, max_ratio, unique, tests)
    measurers = [_Measurer(side.input, segmenter, rules.needs_hashes) for side in sides]
    if max_ratio is not None and sum(measurer.sides for measurer in measurers) < 2:
        warn("`max_ratio` does nothing with one side; give two files, or two `columns`")
    result = Cleaned(lines=0, kept=0, dropped=rules.dropped)

    def measure(blocks: list[Block]) -> tuple[list[Block], _Sides]:
        # The files that go `along` come last, and have no measurer.
        each = [measurer.measure(block) for measurer, block in zip(measurers, blocks, strict=False)]
        return blocks, _Sides(
            words=numpy.concatenate([part.words for part in each]),
            lengths=numpy.concatenate([part.lengths for part in each]),
            hashes=numpy.concatenate([part.hashes for part in each]),
        )

    def deliver(measured: tuple[list[Block], _Sides]) -> None:
        blocks, sides = measured
        kept = rules.apply(sides)
        for write, block in zip(writers, blocks, strict=False):
            write(kernels.keep_lines(block.data, kept.tobytes()))
        if numbers:  # their file is the last output
            lines = (kept.nonzero()[0] + blocks[0].line).tolist()
            writers[-1]("".join(f"{line}\n" for line in lines).encode())
        result["lines"] += len(kept)
        result["kept"] += int(kept.sum())

    runs_patterns = any(measurer.runs_patterns for measurer in measurers)
    with open_outputs(outputs + numbers, _all_needed(files, tests, segmenter)) as writers:
        for_each_block(_tasks_in_step(files), measure, deliver, workers, runs_patterns)
    return result


def _tasks_in_step(files: list[ListedSource]) -> Iterator[Task[list[Block]]]:
    """Yield tasks that each hold the same lines of every file."""
    for blocks in read_in_step([file.input for file in files]):
        yield ready(blocks, size=sum(len(block.data) for block in blocks))


def _all_needed(
    files: list[ListedSource], tests: list[Source], segmenter: Segmenter | None
) -> list[Needed]:
    """Return every file that cleaning reads. A corpus of one file may be cleaned in place."""
    needed = []
    for file in files:
        needed += file.needed(replaceable=len(files) == 1)
    for test in tests:
        needed += needed_files(test, "a test set")
    if segmenter:
        needed += segmenter.core.settings.made_from
    return needed


class _Measurer:
    """Measures the lines of one source, which is one side or has a side in each of its columns."""

    def __init__(self, source: Source, segmenter: Segmenter | None, needs_hashes: bool) -> None:
        columns = as_input(source).columns
        pattern = word_regex_of(source)
        self.columns = None if columns is None else Columns(columns)
        self.sides = len(self.columns.indices) if self.columns else 1
        self.select = pattern.text_rewriter() if pattern else None
        self.segmenter = segmenter
        self.needs_hashes = needs_hashes
        self.runs_patterns = bool(pattern or (segmenter and segmenter.core.settings.runs_patterns))

    def measure(self, block: Block) -> _Sides:
        text = _cells(block, self.columns) if self.columns else block.data
        if block.line == 1:
            warn_of_joined_sides(text, block.name)
        if self.select:
            text = self.select(text)
        words = self._count_words(text)
        lengths = words
        if self.segmenter:
            lengths = self._count_words(self.segmenter.core.run(text))
        hashes = self._by_side(_hashes(text if self.needs_hashes else b""))
        return _Sides(words, lengths, hashes)

    def _count_words(self, text: bytes) -> NDArray[numpy.uint32]:
        return self._by_side(numpy.frombuffer(kernels.words_per_line(text), numpy.uint32))

    def _by_side(self, values: NDArray[Any]) -> NDArray[Any]:
        """Turn a value for each cell, in reading order, into a row for each side."""
        return values.reshape(-1, self.sides).T


def _cells(block: Block, columns: Columns) -> bytes:
    """Return the block's chosen cells, one on each line.

    A blank line has too few columns, but here it counts as a pair with empty sides.
    """
    try:
        return columns.take(block).data
    except BpeError:
        empty_row = b"\t" * columns.indices[-1]
        start_of_blank_line = rb"(?m)^(?=[ \t\r]*$)(?!\Z)"
        padded = re.sub(start_of_blank_line, empty_row, block.data)
        return columns.take(block._replace(data=padded)).data


class _Rules:
    """The rules that a line must pass, with a count of the lines that each has dropped."""

    def __init__(
        self,
        min_length: int,
        max_length: int | None,
        max_ratio: float | None,
        unique: bool,
        tests: list[Source],
    ) -> None:
        if min_length < 0 or (max_length is not None and max_length < min_length):
            raise ArgumentError("`min_length` must be from 0 to `max_length`")
        if max_ratio is not None and not max_ratio >= 1:
            raise ArgumentError("`max_ratio` must be at least 1")
        self.min_length = min_length
        self.max_length = max_length
        self.max_ratio = max_ratio
        self.seen = HashSet() if unique else None
        self.excluded = _read_tests(tests) if tests else None
        self.needs_hashes = unique or bool(tests)

        in_force = {
            "empty": min_length > 0,
            "too_short": min_length > 1,
            "too_long": max_length is not None,
            "ratio": max_ratio is not None,
            "excluded": bool(tests),
            "repeated": unique,
        }
        self.dropped = {rule: 0 for rule in in_force if in_force[rule]}

    def apply(self, sides: _Sides) -> Flags:
        """Return which lines are kept. Count each other line under the first rule that it fails."""
        kept = numpy.ones(sides.words.shape[1], bool)

        def drop(rule: str, fails: Flags) -> None:
            if rule in self.dropped:
                self.dropped[rule] += int((kept & fails).sum())
                kept[fails] = False

        shortest = sides.lengths.min(axis=0)
        longest = sides.lengths.max(axis=0)
        drop("empty", sides.words.min(axis=0) == 0)
        drop("too_short", shortest < self.min_length)
        if self.max_length is not None:
            drop("too_long", longest > self.max_length)
        if self.max_ratio is not None:
            # A pair with one empty side gives infinity and is dropped. Two give NaN and are not.
            with numpy.errstate(all="ignore"):
                drop("ratio", longest / shortest > self.max_ratio)
        if self.excluded:
            found = self.excluded.has(sides.hashes.ravel()).reshape(sides.hashes.shape)
            drop("excluded", numpy.logical_or.reduce(found & (sides.words > 0)))
        if self.seen:
            is_repeat = numpy.zeros_like(kept)
            is_repeat[kept] = ~self.seen.add(hash_together(sides.hashes)[kept])
            drop("repeated", is_repeat)
        return kept


def _hashes(text: bytes) -> Hashes:
    return numpy.frombuffer(kernels.hash_lines(text), numpy.uint64)


def _read_tests(tests: list[Source]) -> HashSet:
    """Return the hashes of every line and every cell of the test sets.

    A test set may have other columns than the corpus, or none, so its `columns` are ignored.
    Its cells end at a tab or at `|||`.
    """
    lines = HashSet()
    for test in tests:
        pattern = word_regex_of(test)
        select = pattern.text_rewriter() if pattern else None
        has_words = False
        for block in read_blocks(test):
            cells = re.sub(rb"[\t\r]|\|\|\|", b"\n", block.data)
            for text in {block.data, cells}:
                words = select(text) if select else text
                lines.add(_hashes(words))
                has_words = has_words or bool(words.strip())
        if not has_words:
            warn(f"{name_of(test)}: the test set has no words, so it excludes nothing; check it")
    return lines
