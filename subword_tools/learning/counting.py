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
from subword_tools.model.formats.vocabulary_formats import (
    CountedRows,
    ids_or_counts,
    read_vocabulary,
)
from subword_tools.model.vocabulary import Vocabulary, as_counts, vocabulary_with
from subword_tools.spelling import PLAIN, Spelling

# A text, or the counts of its words. A command passes a function that counts under its progress
# bar, once the call has checked its arguments, and knows the spelling.
Words: TypeAlias = "Mapping[str, int] | Source | Counts | Callable[[Spelling], Counts]"
Texts: TypeAlias = "Iterable[Words] | Callable[[Spelling], Iterable[Counts]]"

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
    """Return the counts for a `words` argument, counting it first if it is a text."""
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
    """Yield the counts for each text of a `texts` argument, in turn."""
    each_text = texts(spelling) if callable(texts) else texts
    return (counted(text, spelling, workers) for text in each_text)


def without_gaps(words: Counts, spelling: Spelling) -> Counts:
    """Return the true words of a text, without the white space that an exact spelling counts."""
    return words.recount(without_marks) if spelling.is_exact else words


def count_source(
    source: Source,
    spelling: Spelling,
    *,
    table: bool = False,
    counts_first: bool = False,
    workers: int | None = None,
) -> Counts:
    """Count a source as `count_words` does, and also any white space that the spelling writes."""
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


def _count_text(source: Source, spelling: Spelling, workers: int | None) -> Counts:
    """Tally the blocks on the workers, and add the tallies to the total in the order of the blocks.

    So the order of first appearance does not depend on the threads.
    """
    words = Counts(name_of(source), workers)
    block_sizes = []
    is_taken_whole = as_input(source).columns is None and as_input(source).word_regex is None

    def count(block: Block) -> kernels.Tally:
        text = block.data
        block_sizes.append(len(text))
        if block.line == 1 and is_taken_whole:
            _refuse_count_list(block)
        if spelling.is_exact:  # to plain text, a CR is a gap like any other
            refuse_cr_line_ends(block)
            text = kernels.GapMarker().rewrite(text)
        return words.kernel.tally_text(text)

    # Read larger blocks than usual. A word is added to the total once for each block that has it,
    # so fewer blocks mean less work.
    blocks = read_cells(source, scale=2)
    process_in_order(blocks, count, words.kernel.add_tally, workers)
    words.kernel.finish()
    words.text_size = sum(block_sizes)
    return words


def _refuse_count_list(block: Block) -> None:
    """Refuse a text whose first lines are each another word with a count, before it or after."""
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
    """Read a count list, which is lines, or a JSON or YAML map. A repeated word is added up."""
    if as_input(source).columns is not None:
        raise ArgumentError("`columns` cannot be combined with a table of counts")
    words = Counts(name_of(source), workers)
    if not counts_first and has_map_name(words.name):
        listed = read_vocabulary(source, "@@", counts_needed=True)
        if not isinstance(listed, CountedRows):
            raise BpeError(f"{words.name}: its numbers are ids, not counts; count with get-vocab")
        return listed.counts()

    block_sizes = []

    def read(block: Block) -> kernels.Tally:
        block_sizes.append(len(block.data))
        block = block._replace(data=with_plain_line_ends(block.data))
        lines = clean_table(block, counts_first=counts_first)
        if block.line == 1 and not counts_first and _starts_with_ids(lines):
            raise BpeError(
                f"{block.name}: its numbers all differ, so they seem to be ids; count with "
                "get-vocab or, if they are counts, sort them with the greatest first"
            )
        return words.kernel.tally_table(lines)

    process_in_order(read_cells(source, scale=2), read, words.kernel.add_tally, workers)
    words.kernel.finish()
    words.text_size = sum(block_sizes)
    return words


def _starts_with_ids(table: bytes) -> bool:
    """Tell whether the first lines of a clean table have ids in the place of counts."""
    rows = text_entries_of(table[: table.rfind(b"\n", 0, _SAMPLE) + 1])
    read = ids_or_counts(CountedRows("", rows, "table"), counts_expected=True)
    return not isinstance(read, CountedRows)
