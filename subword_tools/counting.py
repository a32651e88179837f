"""Counting words: all that learning needs to know of a text."""

from __future__ import annotations

from functools import partial

from subword_tools.engine import kernels
from subword_tools.errors import warn
from subword_tools.inputs import Block, Source, name_of, read_blocks, with_plain_line_ends
from subword_tools.parallel import in_background, process_in_order
from subword_tools.selecting import word_regex_of
from subword_tools.tables import clean_table, refusing_overflow
from subword_tools.vocabulary import Vocabulary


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
    words = Vocabulary()
    words._name = name_of(source)
    with refusing_overflow(words._name):
        process_in_order(read_blocks(source, scale=2), count, words._counts.add_counts, workers)
    if not (pattern and words):
        return words
    matches = words._rewritten(pattern.rewrite_list, workers=1)  # the pattern holds the GIL
    if not matches:
        warn(f"{words._name}: the word regex matches nothing in it")
    return matches


def add_up(vocabularies: list[Vocabulary]) -> Vocabulary:
    if len(vocabularies) == 1:
        return vocabularies[0]
    total = Vocabulary()
    total._name = ", ".join(part._name for part in vocabularies)
    with refusing_overflow(total._name):
        for part in vocabularies:
            in_background(partial(total._counts.add_counts, part._counts))
    return total
