"""Unknown characters are spelled as bytes, and come back."""

import re

import naive
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import KAMI, file_of, merge_lists, segment_file, texts, tiny_blocks, words

from subword_tools import (
    BpeWarning,
    Codes,
    Segmenter,
    remove_bpe,
)
from subword_tools.spelling.byte_fallback import byte_pieces

TRICKY = ["a", "b", "山", "<0xE5>", "<0x41>", "<0x", "E5>", "\t", "@"]


@given(texts(TRICKY), merge_lists(TRICKY), st.data())
def test_byte_fallback_leaves_nothing_unknown_and_is_undone(text, merges, data):
    pieces = naive.count(naive.segment(text, merges))
    known = data.draw(st.sets(st.sampled_from(list(pieces)), min_size=1))
    kept = data.draw(st.sets(words(["<0xE5>", "b"]), max_size=1))
    segmenter = Segmenter(Codes(merges), vocabulary=known, protect=kept, byte_fallback=True)
    with tiny_blocks(16):
        segmented = segment_file(segmenter, file_of(text))
    counts = naive.count(segmented)
    assert set(counts) <= {*known, *byte_pieces("@@"), *kept, *(f"{s}@@" for s in kept)}
    assert dict(segmenter.count_pieces(naive.count(text))) == counts
    if not re.search(r"@@(?![^ \r\n])", text):  # as without byte fallback
        assert remove_bpe(segmented, byte_fallback=True) == naive.collapse(text)


def test_bytes_that_spell_the_separator_come_back():
    segmented = Segmenter(KAMI, vocabulary=["kami"], byte_fallback=True).segment("@@ kami")
    assert segmented == "<0x40>@@ <0x40> kami"
    assert remove_bpe(segmented, byte_fallback=True) == "@@ kami"


@pytest.mark.parametrize("piece", ["<0xE5>", "<0x0A>", "<0x0D>", "<0x20>"])
def test_bytes_that_a_model_made_up_stay_visible(piece):
    with pytest.warns(BpeWarning, match="stay as they are"):
        assert remove_bpe(f"a@@ {piece}@@ <0x41>\n", byte_fallback=True) == f"a{piece}A\n"


def test_only_unknown_characters_become_bytes():
    segmenter = Segmenter(
        KAMI, vocabulary=["kami", "k@@", "m@@"], protect=["!"], byte_fallback=True
    )
    assert segmenter.segment("kami!") == "k@@ <0x61>@@ m@@ <0x69>@@ !"


@pytest.mark.parametrize("raw", [False, True])
def test_every_byte_that_is_no_character_stays_visible(raw):
    for byte in [ord("\n"), *range(0x80, 0x100)]:
        piece = f"<0x{byte:02X}>"
        with pytest.warns(BpeWarning, match="stay as they are"):
            restored = remove_bpe(f"a@@ {piece}@@ <0x41>", byte_fallback=True, raw=raw)
        assert restored == f"a{piece}A"
