"""Counting words, which is all that learning needs to know of a text."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeAlias

from subword_tools.engine import kernels
from subword_tools.errors import ArgumentError, BpeError, warn
from subword_tools.files.blocks import Block, with_plain_line_ends
from subword_tools.files.driver import read_cells
from subword_tools.files.inputs import Source, as_input, name_of
from subword_tools.files.threads import process_in_order
from subword_tools.files.word_regex import word_regex_of
from subword_tools.model.count_tables import clean_table, holds_ids, refusing_overflow
from subword_tools.model.counts import Counts
from subword_tools.model.piece_maps import has_map_name
from subword_tools.model.vocabulary import Vocabulary, as_counts, vocabulary_with
from subword_tools.model.vocabulary_formats import read_listing
from subword_tools.spelling import PLAIN, Spelling

# A text, or the counts of its words. The commands count first, and so pass `Counts`.
Words: TypeAlias = "Mapping[str, int] | Source | Counts"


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
    elif isinstance(words, Mapping):
        counts = as_counts(words)
    else:
        return count_source(words, spelling, workers=workers)
    return counts if workers is None else counts.with_workers(workers)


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

    def count(block: Block) -> kernels.Tally:
        block_sizes.append(len(block.data))
        return words.kernel.tally_text(spelling.mark_gaps(block.data))

    # Read larger blocks than usual. A word is added to the total once for each block that has it,
    # so fewer blocks mean less work.
    blocks = read_cells(source, scale=2)
    process_in_order(blocks, count, words.kernel.add_tally, workers)
    words.kernel.finish()
    words.text_size = sum(block_sizes)
    return words


def _add_up_count_list(source: Source, counts_first: bool, workers: int | None) -> Counts:
    """Read a count list, which is lines, or a JSON or YAML map. A repeated word is added up."""
    if as_input(source).columns is not None:
        raise ArgumentError("`columns` cannot be combined with a table of counts")
    words = Counts(name_of(source), workers)
    if not counts_first and has_map_name(words.name):
        listing = read_listing(source, "@@", counts_needed=True)
        if listing.has_ids:
            raise BpeError(f"{words.name}: its numbers are ids, not counts; count with get-vocab")
        words.kernel.add_table(listing.table)
        return words

    block_sizes = []

    def read(block: Block) -> kernels.Tally:
        block_sizes.append(len(block.data))
        block = block._replace(data=with_plain_line_ends(block.data))
        lines = clean_table(block, counts_first=counts_first)
        if block.line == 1 and not counts_first and holds_ids(lines):
            warn(f"{block.name}: its numbers run 0, 1, 2, so they seem to be ids, not counts")
        return words.kernel.tally_table(lines)

    process_in_order(read_cells(source, scale=2), read, words.kernel.add_tally, workers)
    words.kernel.finish()
    words.text_size = sum(block_sizes)
    return words
