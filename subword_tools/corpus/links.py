"""Renumbers word alignments, links such as `0-1`, from words to pieces or the other way.

A link's left number is a place in the source, and its right number one in the target. The *old*
units are those that the given links count, and the *new* ones those that the written links count.
"""

from typing import NamedTuple

import numpy

from subword_tools.corpus.sentences import Sentences
from subword_tools.corpus.word_arrays import (
    BadLine,
    Bytes,
    Flags,
    Numbers,
    Strings,
    batches_of_lines,
    bounds_of,
    find_words,
    group_of_each,
    join_into_lines,
    ranges,
    strings_of,
)
from subword_tools.errors import excerpt

_MAX_DIGITS = 9


class _Links(NamedTuple):
    """Alignment links such as `0-1`, as they were read. Each array has an entry for each link."""

    words: Strings  # how it is written
    is_malformed: Flags  # if so, its numbers mean nothing
    lines: Numbers
    lefts: Numbers  # counted from the start of its line, as is the next
    rights: Numbers


class _Side(NamedTuple):
    """How one language's places are renumbered, from words to pieces or the other way.

    The old units are what the given links count. Numbers run on from one line to the next.
    """

    old_counts: Numbers  # for each line, how many old units a link may name
    old_by_line: Numbers  # the bounds of the old units
    new_by_line: Numbers  # the bounds of the new units
    firsts: Numbers  # for each old unit, the first new one that replaces it
    sizes: Numbers  # for each old unit, how many new ones replace it


def links_to_pieces(source: Sentences, target: Sentences, lines_of_links: bytes) -> bytes:
    """Turn alignments of words into alignments of pieces: all pieces of two linked words."""
    links = _parse(lines_of_links)
    is_kept = numpy.ones(len(links.lines), bool)
    return _relink(links, is_kept, _words_to_pieces(source), _words_to_pieces(target), "words")


def links_to_words(source: Sentences, target: Sentences, lines_of_links: bytes) -> bytes:
    """Turn alignments of pieces into alignments of the words that the pieces belong to."""
    links = _parse(lines_of_links)
    source_side = _pieces_to_words(source)
    target_side = _pieces_to_words(target)
    is_kept = ~_links_an_end_token(links, source_side, target_side)
    return _relink(links, is_kept, source_side, target_side, "pieces")


def _words_to_pieces(sentences: Sentences) -> _Side:
    """Return the renumbering that replaces each word by its pieces."""
    return _Side(
        old_counts=numpy.where(sentences.is_spaces, 0, numpy.diff(sentences.words_by_line)),
        old_by_line=sentences.words_by_line,
        new_by_line=sentences.pieces_by_line,
        firsts=sentences.pieces_by_word[:-1],
        sizes=numpy.diff(sentences.pieces_by_word),
    )


def _pieces_to_words(sentences: Sentences) -> _Side:
    """Return the renumbering that replaces each piece by its word, if it has one."""
    piece_counts = numpy.diff(sentences.pieces_by_line)
    return _Side(
        old_counts=piece_counts,
        old_by_line=sentences.pieces_by_line,
        new_by_line=sentences.words_by_line,
        firsts=group_of_each(sentences.pieces_by_word),
        sizes=numpy.repeat(numpy.where(sentences.is_spaces, 0, 1), piece_counts),
    )


def _parse(lines_of_links: bytes) -> _Links:
    """Read lines of alignment links, each of which is a number, a dash and a number."""
    words, words_by_line = find_words(lines_of_links)
    lefts, left_ends = _read_numbers(words.text, words.starts)
    right_starts = left_ends + 1
    rights, right_ends = _read_numbers(words.text, right_starts)
    is_link = (
        (left_ends > words.starts)
        & (words.text[left_ends] == ord("-"))
        & (right_ends > right_starts)
        & (right_ends == words.starts + words.lengths)
    )
    return _Links(words, ~is_link, group_of_each(words_by_line), lefts, rights)


def _read_numbers(text: Bytes, starts: Numbers) -> tuple[Numbers, Numbers]:
    """Read up to _MAX_DIGITS digits from each start. Return the numbers, and where each ends."""
    numbers = numpy.zeros_like(starts)
    ends = starts.copy()
    for _ in range(_MAX_DIGITS):
        digits = text.take(ends, mode="clip") - ord("0")  # a lower byte wraps round to a high one
        goes_on = digits < 10
        if not goes_on.any():
            break
        numbers = numpy.where(goes_on, 10 * numbers + digits, numbers)
        ends = numpy.where(goes_on, ends + 1, ends)
    return numbers, ends


def _links_an_end_token(links: _Links, source: _Side, target: _Side) -> Flags:
    """Return, for each link between pieces, whether it is to an end token.

    Marian's decoder aligns the end token too, one place past the last piece. Links that count from
    1 also reach that place, but never the target's piece 0.
    """

    def line_has(link_flags: Flags) -> Flags:
        """Return, for each link, whether any link of its line is flagged."""
        line_flags = numpy.zeros(len(target.old_counts), bool)
        line_flags[links.lines[link_flags]] = True
        return line_flags[links.lines]

    is_past_source: Flags = links.lefts == source.old_counts[links.lines]
    is_past_target: Flags = links.rights == target.old_counts[links.lines]
    return (
        line_has(links.rights == 0) & line_has(is_past_target) & (is_past_source | is_past_target)
    )


def _check(links: _Links, is_kept: Flags, source: _Side, target: _Side, unit: str) -> None:
    """Refuse the first line that has a malformed link or, failing that, one out of range."""
    is_outside_source = links.lefts >= source.old_counts[links.lines]
    is_outside_target = links.rights >= target.old_counts[links.lines]
    is_bad = links.is_malformed | (is_kept & (is_outside_source | is_outside_target))
    if not is_bad.any():
        return
    link = is_bad.argmax()
    line = int(links.lines[link])
    malformed = numpy.flatnonzero(links.is_malformed & (links.lines == line))
    if len(malformed):
        word = links.words.string(malformed[0])
        raise BadLine(line, f"{excerpt(word)} is no link; write links such as 0-1")
    raise BadLine(
        line,
        f"the link {links.lefts[link]}-{links.rights[link]} is out of range for "
        f"{source.old_counts[line]} and {target.old_counts[line]} {unit}; "
        "count from 0, with the source first, and link no end token",
    )


def _relink(links: _Links, is_kept: Flags, source: _Side, target: _Side, unit: str) -> bytes:
    """Return the lines of the kept links, with new numbers and sorted."""
    _check(links, is_kept, source, target, unit)
    lines = links.lines[is_kept]
    lefts, rights = _sorted_once_each(
        source.old_by_line[lines] + links.lefts[is_kept],
        target.old_by_line[lines] + links.rights[is_kept],
    )
    old_links_by_line = numpy.searchsorted(lefts, source.old_by_line)
    new_links_by_line = bounds_of(source.sizes[lefts] * target.sizes[rights])[old_links_by_line]

    output = []
    for first, end in batches_of_lines(new_links_by_line):
        batch = slice(old_links_by_line[first], old_links_by_line[end])
        new_lefts, new_rights = _multiply(lefts[batch], rights[batch], source, target)
        bounds = slice(first, end + 1)
        output.append(
            _write(new_lefts, new_rights, source.new_by_line[bounds], target.new_by_line[bounds])
        )
    return b"".join(output)


def _multiply(
    lefts: Numbers, rights: Numbers, source: _Side, target: _Side
) -> tuple[Numbers, Numbers]:
    """Renumber links. An end that becomes several pieces gives a link for each of them."""
    # First replace the lefts, and repeat each right to match. Then do the reverse.
    sizes = source.sizes[lefts]
    lefts = ranges(source.firsts[lefts], sizes)
    rights = numpy.repeat(rights, sizes)
    sizes = target.sizes[rights]
    rights = ranges(target.firsts[rights], sizes)
    lefts = numpy.repeat(lefts, sizes)
    return _sorted_once_each(lefts, rights)


def _sorted_once_each(lefts: Numbers, rights: Numbers) -> tuple[Numbers, Numbers]:
    """Sort links and drop repeats. Their numbers run on across lines, so lines stay in order."""
    right_bits = int(rights.max(initial=0)).bit_length()
    keys = numpy.sort((lefts << right_bits) | rights)
    keys = keys[numpy.diff(keys, prepend=-1) != 0]  # far faster than `numpy.unique`
    return keys >> right_bits, keys & ((1 << right_bits) - 1)


def _write(
    lefts: Numbers, rights: Numbers, source_by_line: Numbers, target_by_line: Numbers
) -> bytes:
    """Write sorted links as lines of `0-1`, with numbers that start from 0 in each line."""
    links_by_line = numpy.searchsorted(lefts, source_by_line)
    lines = group_of_each(links_by_line)
    written_lefts = _numerals(lefts - source_by_line[lines], b"%d-")
    written_rights = _numerals(rights - target_by_line[lines], b"%d")
    return join_into_lines([written_lefts, written_rights], links_by_line)


def _numerals(numbers: Numbers, template: bytes) -> Strings:
    """Return the numbers as strings. They are small, so a table has all up to the largest."""
    table = [template % number for number in range(numbers.max(initial=0) + 1)]
    return strings_of(table).select(numbers)
