"""Edge cases that the property tests do not pin down."""

from subword_tools import Codes
from subword_tools.model.complete_vocabulary import CompleteVocabulary


def test_a_bare_end_marker_does_not_end_a_word_in_version_0_2():
    """There it is literal text, so `ab </w>` must not add the word `ab` to the vocabulary."""
    merges = [("<", "/"), ("</", "w"), ("</w", ">"), ("a", "b"), ("ab", "</w>")]
    pieces = CompleteVocabulary("", Codes(merges)).pieces
    assert {piece for piece in pieces if piece.startswith("ab")} == {"ab@@", "ab</w>@@"}
