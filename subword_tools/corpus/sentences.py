"""Finds which pieces of a block form each word, and which words form each line."""

import numpy

from subword_tools.corpus.word_arrays import (
    Flags,
    Numbers,
    Strings,
    bounds_of,
    find_words,
    group_of_each,
)
from subword_tools.spelling.base import Joints, Spelling


class Sentences:
    """Lines of pieces, as arrays. Pieces and words are numbered through the whole block.

    For the two lines `lo@@ w cost` and `a`, the bounds (see `word_arrays.py`) are:

        pieces_by_line  [0, 3, 4]
        pieces_by_word  [0, 2, 3, 4]
        words_by_line   [0, 2, 3]

    In some spellings, a line of spaces alone has pieces too. They are grouped as one word, though
    they are none, and `is_spaces` is true for that line.
    """

    def __init__(self, lines: bytes, spelling: Spelling) -> None:
        self.pieces, self.pieces_by_line = find_words(lines)
        # One more flag stands past the last piece, where it closes the last word.
        starts_a_word = numpy.ones(self.pieces_by_line[-1] + 1, bool)
        if word_start := spelling.joints().word_start:
            starts_a_word[:-1] = _starts_a_word(self.pieces, self.pieces_by_line, word_start)
        else:
            starts_a_word[1:-1] = ~_is_joined_to_next(self.pieces, spelling.joints())
        starts_a_word[self.pieces_by_line] = True
        self.pieces_by_word: Numbers = numpy.flatnonzero(starts_a_word)
        self.words_by_line: Numbers = numpy.searchsorted(self.pieces_by_word, self.pieces_by_line)
        self.is_spaces: Flags = numpy.zeros(len(self.words_by_line) - 1, bool)
        self.is_spaces[self._lines_of_spaces(spelling)] = True

    def _lines_of_spaces(self, spelling: Spelling) -> list[int]:
        """Return the lines that have one group of pieces, all of which spell spaces."""
        space_pieces = spelling.joints().space_pieces
        if not space_pieces:
            return []
        separator = spelling.separator_bytes
        # Few lines have to be read, since most have a piece that starts as none of these can.
        possible_starts = separator + b"".join(piece[:1] for piece in space_pieces)
        first_bytes = self.pieces.text[self.pieces.starts]
        is_text = ~numpy.isin(first_bytes, list(possible_starts))
        is_candidate = numpy.diff(self.words_by_line) == 1
        is_candidate[group_of_each(self.pieces_by_line)[is_text]] = False

        def spells_only_spaces(line: int) -> bool:
            numbers = range(self.pieces_by_line[line], self.pieces_by_line[line + 1])
            pieces = map(self.pieces.string, numbers)
            return all(piece.strip(separator) in space_pieces for piece in pieces)

        return list(filter(spells_only_spaces, numpy.flatnonzero(is_candidate).tolist()))


def _starts_a_word(pieces: Strings, pieces_by_line: Numbers, word_start: bytes) -> Flags:
    """Return, for each piece, whether it starts one of the later words of its line.

    A lone ▁ that no text follows is only a space. It goes with the word before it or, at the start
    of a line, with the first word.
    """
    has_sign = pieces.start_with(word_start)
    is_first_or_has_sign = numpy.append(has_sign, True)
    is_first_or_has_sign[pieces_by_line] = True
    is_text = ~(pieces.equal(word_start) & is_first_or_has_sign[1:])
    texts_before = bounds_of(is_text.astype(numpy.int64))
    before_its_line = texts_before[pieces_by_line[group_of_each(pieces_by_line)]]
    follows_text = texts_before[:-1] > before_its_line
    starts: Flags = has_sign & is_text & follows_text
    return starts


def _is_joined_to_next(pieces: Strings, joints: Joints) -> Flags:
    """Return, for each piece but the last, whether it or the next says that they share a word."""
    opens_leftward = numpy.zeros(len(pieces.starts), bool)
    for prefix in joints.prefixes:
        opens_leftward |= pieces.start_with(prefix)
    opens_rightward = numpy.zeros_like(opens_leftward)
    for suffix in joints.suffixes:
        opens_rightward |= pieces.end_with(suffix)
    for piece in joints.leading_pieces:
        opens_rightward |= pieces.equal(piece)
    return opens_rightward[:-1] | opens_leftward[1:]
