"""Cleaning a parallel corpus: each line is kept or dropped in all files together."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple, TypedDict

import numpy
from numpy.typing import NDArray

from subword_tools.corpus.excluding import Excluded
from subword_tools.corpus.misreading import refuse_joined_sides, refuse_shards
from subword_tools.corpus.repeats import Flags, Hashes, HashSet, hash_together, hashes_of
from subword_tools.engine import kernels
from subword_tools.errors import ArgumentError, BpeError
from subword_tools.files.reading.blocks import Block
from subword_tools.files.reading.columns import Columns
from subword_tools.files.reading.inputs import Input, Source, listed, listed_input, name_of
from subword_tools.files.reading.lockstep import read_in_step
from subword_tools.files.reading.other_kinds import refuse_records
from subword_tools.files.reading.word_regex import word_selector
from subword_tools.files.threads.workers import process_in_order, ready
from subword_tools.files.writing.outputs import Destination, open_outputs
from subword_tools.files.writing.overwriting import needed_files, needed_inputs
from subword_tools.segment.lengths import INVISIBLE, WHITE_SPACE, lengths_of_lines, pieces_in_lines
from subword_tools.segment.segmenter import Segmenter


class Cleaned(TypedDict):
    """How many lines `clean` read, kept and dropped."""

    lines: int
    kept: int
    dropped: dict[str, int]  # by the first rule that a line fails, for each rule in force


class _Sides(NamedTuple):
    """What was measured in some sentence pairs: a row for each language, a column for each pair."""

    words: NDArray[numpy.uint32]
    lengths: NDArray[numpy.uint32]  # in words or in pieces
    hashes: Hashes  # empty unless a rule compares lines
    is_test: Flags  # empty unless there are test sets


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
    Lengths are in words or, with a `segmenter`, in pieces. In a script without spaces, such as
    Chinese, the number of words is estimated from that of the characters.
    """
    sides = [listed_input(source) for source in listed(sources, "sources")]
    files = sides + [listed_input(source) for source in listed(along, "along")]
    tests = [listed_input(test) for test in listed(exclude, "exclude")]
    outputs = listed(destinations, "destinations")
    numbers = [] if kept_lines is None else [kept_lines]
    if not sides or len(files) != len(outputs):
        raise ArgumentError("give at least one source, and a destination for each file")
    rules = _Rules(min_length, max_length, max_ratio, unique, bool(tests))
    if segmenter and min_length <= 1 and max_length is None and max_ratio is None:
        raise ArgumentError(
            "the codes serve only to measure lengths; "
            "give `min_length`, `max_length` or `max_ratio`, or leave the codes out"
        )
    excluded = Excluded(tests) if tests else None
    measurers = [_Measurer(side, segmenter, unique, excluded) for side in sides]
    refuse_shards([name_of(side) for side in sides], [measurer.sides for measurer in measurers])
    if max_ratio is not None and sum(measurer.sides for measurer in measurers) < 2:
        raise ArgumentError("`max_ratio` needs two sides; give two files, or two `columns`")
    result = Cleaned(lines=0, kept=0, dropped=rules.dropped)

    def measure(blocks: list[Block]) -> tuple[list[Block], _Sides]:
        # The files that go `along` come last, and have no measurer.
        each = [measurer.measure(block) for measurer, block in zip(measurers, blocks, strict=False)]
        return blocks, _Sides(*map(numpy.concatenate, zip(*each, strict=True)))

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

    needed = needed_inputs(files, replaceable=True)
    for test in tests:
        needed += needed_files(test, "a test set")
    if segmenter:
        needed += segmenter.core.model.made_from
    tasks = (
        ready(blocks, size=sum(len(block.data) for block in blocks))
        for blocks in read_in_step(files)
    )
    runs_patterns = any(measurer.runs_patterns for measurer in measurers)
    with open_outputs(outputs + numbers, needed) as writers:
        process_in_order(tasks, measure, deliver, workers, runs_patterns)
    return result


class _Measurer:
    """Finds the lengths and hashes of the sentences of one file, in each of its chosen columns."""

    def __init__(
        self, source: Input, segmenter: Segmenter | None, unique: bool, excluded: Excluded | None
    ) -> None:
        refuse_records(source)
        self.columns = None if source.columns is None else Columns(source.columns)
        self.sides = len(self.columns.indices) if self.columns else 1
        self.select = word_selector(source)
        self.segmenter = segmenter
        self.unique = unique
        self.excluded = excluded
        self.runs_patterns = bool(self.select or (segmenter and segmenter.core.model.runs_patterns))

    def measure(self, block: Block) -> _Sides:
        text = _cells(block, self.columns) if self.columns else block.data
        if block.line == 1:
            refuse_joined_sides(text, block.name)
        selected = self.select(text) if self.select else text
        words = numpy.frombuffer(lengths_of_lines(selected), numpy.uint32)
        lengths = words
        if self.segmenter:
            pieces = self.segmenter.core.run(selected)
            lengths = numpy.frombuffer(pieces_in_lines(pieces), numpy.uint32)
        hashes = hashes_of(selected if self.unique or self.excluded else b"")
        is_test = numpy.zeros(0, bool)
        if self.excluded:
            is_test = self.excluded.found_in(text, hashes, self.select)
        measures: list[NDArray[Any]] = [words, lengths, hashes, is_test]
        return _Sides(*map(self._by_side, measures))

    def _by_side(self, values: NDArray[Any]) -> NDArray[Any]:
        """Regroup values that are listed line by line into a row for each language."""
        return values.reshape(-1, self.sides).T


def _cells(block: Block, columns: Columns) -> bytes:
    """Return the block's chosen cells, one on each line.

    A blank line has too few columns, but here it counts as a pair with empty sides.
    """
    try:
        return columns.take(block).data
    except BpeError:
        empty_row = "\t" * (columns.width_of(block) - 1)
        blank_line = rf"(?m)^(?!\Z)[{WHITE_SPACE}{INVISIBLE}]*$"
        padded = re.sub(blank_line, empty_row or " ", block.data.decode()).encode()
        return columns.take(block._replace(data=padded)).data


class _Rules:
    """The rules that a line must pass, with a count of the lines that each has dropped."""

    def __init__(
        self,
        min_length: int,
        max_length: int | None,
        max_ratio: float | None,
        unique: bool,
        excludes: bool,
    ) -> None:
        if min_length < 0 or (max_length is not None and max_length < min_length):
            raise ArgumentError("`min_length` must be from 0 to `max_length`")
        if max_ratio is not None and not max_ratio >= 1:
            raise ArgumentError("`max_ratio` must be at least 1")
        self.min_length = min_length
        self.max_length = max_length
        self.max_ratio = max_ratio
        self.seen = HashSet() if unique else None

        in_force = {
            "empty": min_length > 0,
            "too_short": min_length > 1,
            "too_long": max_length is not None,
            "ratio": max_ratio is not None,
            "excluded": excludes,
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
        drop("excluded", numpy.logical_or.reduce(sides.is_test))
        if self.seen:
            is_repeat = numpy.zeros_like(kept)
            is_repeat[kept] = ~self.seen.add(hash_together(sides.hashes)[kept])
            drop("repeated", is_repeat)
        return kept
