"""Counting words: all that learning needs to know of a text."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeAlias

from subword_tools.engine import kernels
from subword_tools.errors import ArgumentError, warn
from subword_tools.files.driver import read_cells
from subword_tools.files.inputs import Block, Source, as_input, name_of, with_plain_line_ends
from subword_tools.files.threads import process_in_order
from subword_tools.files.word_regex import word_regex_of
from subword_tools.model.count_tables import clean_table, refusing_overflow
from subword_tools.model.vocabulary import (
    Vocabulary,
    as_vocabulary,
    counts_of,
    empty_vocabulary,
    recount,
)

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
    pattern = word_regex_of(source)
    if (table or counts_first) and as_input(source).columns is not None:
        raise ArgumentError("`columns` cannot be combined with a table of counts")

    def count(block: Block) -> kernels.WordCounts:
        part = kernels.WordCounts()
        if table or counts_first:
            block = block._replace(data=with_plain_line_ends(block.data))
            part.add_table(clean_table(block, counts_first=counts_first))
        else:
            part.add_text(block.data)
        return part

    # Each block is counted apart and added in order, so the order of first appearance does not
    # depend on threads. Larger blocks repeat fewer words, which leaves less to add.
    name = name_of(source)
    words = empty_vocabulary(name)
    with refusing_overflow(name):
        process_in_order(read_cells(source, scale=2), count, counts_of(words).add_counts, workers)
    if not (pattern and words):
        return words
    matches = recount(words, pattern.rewrite_list, workers=1)  # the pattern holds the GIL
    if not matches:
        warn(f"{name}: the word regex matches nothing in it")
    return matches


def counted(words: Words, workers: int | None = None) -> Vocabulary:
    if isinstance(words, Mapping):
        return as_vocabulary(words)
    return count_words(words, workers=workers)
