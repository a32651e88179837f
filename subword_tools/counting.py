"""Counting words: all that learning needs to know of a text."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain

from subword_tools.engine import kernels
from subword_tools.errors import warn
from subword_tools.inputs import Block, Source, as_input, name_of, with_plain_line_ends
from subword_tools.parallel import in_background, process_in_order
from subword_tools.selecting import read_cells, word_regex_of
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
    if (table or counts_first) and as_input(source).columns is not None:
        raise ValueError("columns pick text, and a table has none")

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
        process_in_order(read_cells(source, scale=2), count, words._counts.add_counts, workers)
    if not (pattern and words):
        return words
    matches = words._rewritten(pattern.rewrite_list, workers=1)  # the pattern holds the GIL
    if not matches:
        warn(f"{words._name}: the word regex matches nothing in it")
    return matches


def add_up(vocabularies: Iterable[Vocabulary]) -> Vocabulary:
    """It takes them one at a time, so an iterator need not hold them all."""
    parts = iter(vocabularies)
    first, second = next(parts), next(parts, None)
    if second is None:
        return first
    total = Vocabulary()
    total._name = f"{first._name} and the other inputs"
    for part in chain([first, second], parts):
        with refusing_overflow(total._name):
            in_background(partial(total._counts.add_counts, part._counts))
    return total


def rebalance(vocabularies: Sequence[Vocabulary], temperature: float) -> Iterator[Vocabulary]:
    """Scale each one's counts, so that its share of the words goes as share^(1/temperature)."""
    totals = [sum(array("Q", words._counts.columns()[1])) for words in vocabularies]
    # Over the greatest and not the sum, so that a low temperature cannot make every weight 0.
    weights = [total and (total / max(totals)) ** (1 / temperature) for total in totals]
    for words, total, weight in zip(vocabularies, totals, weights, strict=True):
        yield _scaled(words, weight / sum(weights) * sum(totals) / total) if total else words


def _scaled(words: Vocabulary, factor: float) -> Vocabulary:
    lines, packed = words._counts.columns()
    counts = array("Q", packed)
    rounded = {count: count and max(int(count * factor + 0.5), 1) for count in set(counts)}
    scaled = Vocabulary()
    scaled._name = words._name
    with refusing_overflow(words._name):
        scaled._add_columns(lines, array("q", map(rounded.__getitem__, counts)).tobytes())
    return scaled
