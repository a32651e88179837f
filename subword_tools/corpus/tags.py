"""Gives each piece of segmented text a tag: that of its word, or its position in the word."""

import numpy

from subword_tools.corpus.sentences import Sentences
from subword_tools.corpus.word_arrays import (
    BadLine,
    Strings,
    copies_of,
    find_words,
    group_of_each,
    join_into_lines,
    strings_of,
)

_NO_TAG = b"O"  # for the pieces of a line that has no word
_POSITIONS = b"BIEO"


def tags_of_pieces(sentences: Sentences, lines_of_tags: bytes) -> Strings:
    """Return, for each piece, the tag of its word."""
    # One more line puts _NO_TAG after the given tags, where any word can refer to it.
    tags, bounds = find_words(lines_of_tags.removesuffix(b"\n") + b"\n" + _NO_TAG)
    tags_by_line = bounds[:-1]
    no_tag = tags_by_line[-1]

    tag_counts = numpy.diff(tags_by_line)  # for each line, as are the next three
    word_counts = numpy.diff(sentences.words_by_line)
    is_untagged = sentences.is_spaces & (tag_counts == 0)
    is_bad = (tag_counts != word_counts) & ~is_untagged
    if is_bad.any():
        line = int(is_bad.argmax())
        raise BadLine(
            line,
            f"{tag_counts[line]} tags for {word_counts[line]} words; "
            "give one for each, with spaces between",
        )

    word_has_tag = numpy.repeat(~is_untagged, word_counts)
    tag_of_word = numpy.full(len(word_has_tag), no_tag)
    tag_of_word[word_has_tag] = numpy.arange(no_tag)
    return tags.select(tag_of_word[group_of_each(sentences.pieces_by_word)])


def positions_of_pieces(sentences: Sentences) -> Strings:
    """Return B, I or E for a word's first, inner or last piece, and O for an uncut word."""
    first_pieces = sentences.pieces_by_word[:-1]  # for each word, as is the next
    last_pieces = sentences.pieces_by_word[1:] - 1
    positions = numpy.full(sentences.pieces_by_word[-1], _POSITIONS.index(b"I"))
    positions[first_pieces] = _POSITIONS.index(b"B")
    positions[last_pieces] = _POSITIONS.index(b"E")
    positions[first_pieces[first_pieces == last_pieces]] = _POSITIONS.index(b"O")
    return strings_of([bytes([letter]) for letter in _POSITIONS]).select(positions)


def write_tags(sentences: Sentences, tags: Strings, mark: bytes | None) -> bytes:
    """Return the lines of the pieces' tags. With a mark, each follows its piece and that mark."""
    if mark is None:
        return join_into_lines([tags], sentences.pieces_by_line)
    marks = copies_of(mark, len(tags.starts))
    return join_into_lines([sentences.pieces, marks, tags], sentences.pieces_by_line)
