"""Counting words, which is all that learning needs to know of a text."""

from __future__ import annotations

import errno
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import pairwise
from typing import TypeAlias

from subword_tools.engine import kernels
from subword_tools.engine.marks import without_marks
from subword_tools.errors import ArgumentError, BpeError, warn
from subword_tools.files.driver import read_cells
from subword_tools.files.reading.blocks import Block, refuse_cr_line_ends, with_plain_line_ends
from subword_tools.files.reading.inputs import Source, as_input, name_of
from subword_tools.files.reading.word_regex import word_regex_of
from subword_tools.files.threads.workers import process_in_order
from subword_tools.model.counts import Counts
from subword_tools.model.formats.count_tables import clean_table, refusing_overflow, text_entries_of
from subword_tools.model.formats.piece_maps import has_map_name
from subword_tools.model.formats.vocabulary_formats import CountedRows, are_ids, read_vocabulary
from subword_tools.model.vocabulary import Vocabulary, as_counts, vocabulary_with
from subword_tools.spelling import PLAIN, Spelling

# A text, or the counts of its words. A command passes a function that counts under its progress
# bar, once the call has checked its arguments, and knows the spelling.
Words: TypeAlias = Mapping[str, int] | Source | Counts | Callable[[Spelling], Counts]
Texts: TypeAlias = Iterable[Words] | Callable[[Spelling], Iterable[Counts]]

_SAMPLE = 1 << 12  # bytes by which a text is told from a count list
_FEW_LINES = 10
# The two kinds of line in a count list, and the argument that reads each.
_COUNTED_WORD = {
    r"(?P<word>[^ ]+)(?:[ \t]|(?<=[^0-9])[,;])(?P<count>[0-9]{1,19})\r?": "table",
    r" *(?P<count>[0-9]{1,19})[ \t](?P<word>[^ ]*)\r?": "counts_first",
}


def count_words(
    source: Source,
    *,
    table: bool = False,
    counts_first: bool = False,
    workers: int | None = None,
) -> Vocabulary:
    """Count the words of a text.

    With `table`, the source is a count list of `word count` lines, and those are added up.
    `counts_first` reads a count list as `uniq -c` writes it.
    """
    counts = count_source(source, PLAIN, table=table, counts_first=counts_first, workers=workers)
    return vocabulary_with(counts)


def counted(words: Words, spelling: Spelling, workers: int | None = None) -> Counts:
    """Return word counts as they are or, if `words` is a text, count its words."""
    if isinstance(words, Counts):
        counts = words
    elif callable(words):
        counts = words(spelling)
    elif isinstance(words, Mapping):
        counts = as_counts(words)
    elif isinstance(words, str) and not os.path.exists(words):
        advice = "No such file; a string is a path, so put lines of text in a list of their own"
        raise FileNotFoundError(errno.ENOENT, advice, words)
    else:
        return count_source(words, spelling, workers=workers)
    return counts if workers is None else counts.with_workers(workers)


def each_counted(texts: Texts, spelling: Spelling, workers: int | None) -> Iterator[Counts]:
    """Yield the word counts of each text, in turn."""
    each_text = texts(spelling) if callable(texts) else texts
    return (counted(text, spelling, workers) for text in each_text)


def without_gaps(words: Counts, spelling: Spelling) -> Counts:
    """Return the counts of the words alone. Counts of raw text also hold its white space."""
    return words.recount(without_marks) if spelling.is_exact else words


def count_source(
    source: Source,
    spelling: Spelling,
    *,
    table: bool = False,
    counts_first: bool = False,
    workers: int | None = None,
) -> Counts:
    """Count the words of a source. For raw text, also count unusual white space, such as tabs."""
    word_regex = word_regex_of(source)
    with refusing_overflow(name_of(source)):
        if table or counts_first:
            words = _add_up_count_list(source, counts_first, workers)
        else:
            # A word regex leaves only its matches, so no white space would remain to be written.
            words = _count_text(source, PLAIN if word_regex else spelling, workers)
    if word_regex is None or not words:
        return words
    matches = words.recount(word_regex.rewrite_list, workers=1)  # the pattern holds the GIL
    if not matches:
        warn(f"{words.name}: the word regex matches nothing in it")
    return matches


def _count_blocks(
    source: Source,
    workers: int | None,
    tally: Callable[[kernels.WordCounts, Block], kernels.Tally],
) -> Counts:
    """Count each block of a source with `tally`, on several threads, and add up the results.

    They are added in the order of the blocks, so the words' order does not depend on the threads.
    """
    words = Counts(name_of(source), workers)
    block_sizes = []

    def count(block: Block) -> kernels.Tally:
        block_sizes.append(len(block.data))
        return tally(words.kernel, block)

    # Read larger blocks than usual. A word is added to the total once for each block that has it,
    # so fewer blocks mean less work.
    process_in_order(read_cells(source, scale=2), count, words.kernel.add_tally, workers)
    words.kernel.finish()
    words.text_size = sum(block_sizes)
    return words


def _count_text(source: Source, spelling: Spelling, workers: int | None) -> Counts:
    """Count the words of a text, and for raw text also its unusual white space."""
    is_taken_whole = as_input(source).columns is None and as_input(source).word_regex is None

    def tally(counter: kernels.WordCounts, block: Block) -> kernels.Tally:
        if block.line == 1 and is_taken_whole:
            _refuse_count_list(block)
        if not spelling.is_exact:  # to plain text, a CR is a gap like any other
            return counter.tally_text(block.data)
        refuse_cr_line_ends(block)
        return counter.tally_text(kernels.GapMarker().rewrite(block.data))

    return _count_blocks(source, workers, tally)


def _refuse_count_list(block: Block) -> None:
    """Refuse a text that seems to be a list of word counts, such as `low 12` or `12 low`."""
    lines = block.data[:_SAMPLE].decode(errors="ignore").split("\n")[1:-1]  # without any heading
    if len(lines) + 1 < _FEW_LINES:
        return
    for pattern, argument in _COUNTED_WORD.items():
        rows = [re.fullmatch(pattern, line) for line in lines]
        words = {row["word"] for row in rows if row and not row["word"].isdigit()}
        counts = [int(row["count"]) for row in rows if row]
        are_line_numbers = all(before < after for before, after in pairwise(counts))
        if len(counts) == len(lines) and len(words) > 0.8 * len(lines) and not are_line_numbers:
            raise BpeError(
                f"{block.name}: this looks like a count list, not text; learn from it with "
                f"`{argument}` or, if it is text, name its `columns`"
            )


def _add_up_count_list(source: Source, counts_first: bool, workers: int | None) -> Counts:
    """Read word counts from `low 12` lines, JSON or YAML. A repeated word is added up."""
    if as_input(source).columns is not None:
        raise ArgumentError("`columns` cannot be combined with a table of counts")
    if not counts_first and has_map_name(name_of(source)):
        listed = read_vocabulary(source, "@@", counts_needed=True)
        if not isinstance(listed, CountedRows):
            raise BpeError(f"{listed.name}: its numbers are ids, not counts; count with get-vocab")
        return listed.counts()

    def tally(counter: kernels.WordCounts, block: Block) -> kernels.Tally:
        block = block._replace(data=with_plain_line_ends(block.data))
        lines = clean_table(block, counts_first=counts_first)
        if block.line == 1 and not counts_first:
            first_rows = text_entries_of(lines[: lines.rfind(b"\n", 0, _SAMPLE) + 1])
            if are_ids(first_rows, is_map=False, counts_expected=True):
                raise BpeError(
                    f"{block.name}: its numbers all differ, so they seem to be ids; count with "
                    "get-vocab or, if they are counts, sort them with the greatest first"
                )
        return counter.tally_table(lines)

    return _count_blocks(source, workers, tally)
