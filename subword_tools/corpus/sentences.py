"""Finds which pieces of a block form each word, and which words form each line."""

import numpy

from subword_tools.corpus.word_arrays import Flags, Numbers, Strings, find_words, group_of_each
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
