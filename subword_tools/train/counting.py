"""Counting words: all that learning needs to know of a text."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeAlias

from subword_tools.engine import kernels
from subword_tools.engine.marks import without_marks
from subword_tools.errors import ArgumentError, BpeError, warn
from subword_tools.files.blocks import Block, with_plain_line_ends
from subword_tools.files.driver import read_cells
from subword_tools.files.inputs import Source, as_input, name_of
from subword_tools.files.threads import process_in_order
from subword_tools.files.word_regex import word_regex_of
from subword_tools.model.count_tables import clean_table, holds_ids, refusing_overflow
from subword_tools.model.piece_maps import has_map_name
from subword_tools.model.vocabulary import (
    Vocabulary,
    as_vocabulary,
    counts_of,
    empty_vocabulary,
    recount,
)
from subword_tools.model.vocabulary_formats import read_listing

Words: TypeAlias = "Mapping[str, int] | Source"  # the counts of a text's words, or the text


def count_words(
    source: Source,
    *,
    table: bool = False,
    counts_first: bool = False,
    workers: int | None = None,
) -> Vocabulary:
    """Count the words of a text, or add up a `table` of `word count` lines.

    `counts_first` reads a table as `uniq -c` writes it.
    """
    return count_source(source, table=table, counts_first=counts_first, workers=workers)


def count_source(
    source: Source,
    *,
    table: bool = False,
    counts_first: bool = False,
    workers: int | None = None,
    with_gaps: bool = False,
) -> Vocabulary:
    """`with_gaps`, the white space that raw mode makes pieces of is counted too, as marks.

    Those words are no longer text, so they are only for learning and for counting pieces.
    """
    pattern = word_regex_of(source)
    mark_gaps = kernels.GapMarker().rewrite if with_gaps and not pattern else bytes
    is_table = table or counts_first
    if is_table and as_input(source).columns is not None:
        raise ArgumentError("`columns` cannot be combined with a table of counts")

    def count(block: Block) -> kernels.WordCounts:
        part = kernels.WordCounts()
        if is_table:
            block = block._replace(data=with_plain_line_ends(block.data))
            lines = clean_table(block, counts_first=counts_first)
            if block.line == 1 and not counts_first and holds_ids(lines):
                warn(f"{block.name}: its numbers run 0, 1, 2, so they seem to be ids, not counts")
            part.add_table(lines)
        else:
            part.add_text(mark_gaps(block.data))
            counts_of(words).take_known(part)
        return part

    # Each block is counted apart, and its new words are added in order. So the order of first
    # appearance does not depend on threads. Larger blocks repeat fewer words, so less is added.
    name = name_of(source)
    words = empty_vocabulary(name)
    with refusing_overflow(name):
        if table and not counts_first and has_map_name(name):
            counts_of(words).add_table(_counts_in_map(source))
        else:
            blocks = read_cells(source, scale=2)
            process_in_order(blocks, count, counts_of(words).add_counts, workers)
    if not (pattern and words):
        return words
    matches = recount(words, pattern.rewrite_list, workers=1)  # the pattern holds the GIL
    if not matches:
        warn(f"{name}: the word regex matches nothing in it")
    return matches


def _counts_in_map(source: Source) -> bytes:
    listing = read_listing(source, "@@", counts_needed=True)
    if listing.has_ids:
        raise BpeError(f"{name_of(source)}: its numbers are ids, not counts; count with get-vocab")
    return listing.table


def without_gaps(words: Vocabulary) -> Vocabulary:
    """The plain words of a text that was counted with its gaps."""
    return recount(words, without_marks, None)


def counted(words: Words, workers: int | None = None, with_gaps: bool = False) -> Vocabulary:
    if isinstance(words, Mapping):
        return as_vocabulary(words)
    return count_source(words, workers=workers, with_gaps=with_gaps)
