"""Tags and alignments, carried from words to pieces and back."""

import io

import naive
import pytest
from hypothesis import given
from hypothesis import strategies as st
from raw_support import codes_for
from raw_support import texts as raw_texts
from support import warnings_of

from subword_tools import BpeError, Segmenter, carry


def carried(*pieces, **options):
    out = io.StringIO()
    carry([[line] for line in pieces], out, **options)
    return out.getvalue().split()


@given(raw_texts, st.booleans())
def test_raw_pieces_fall_into_the_words_of_the_text(text, fold_case):
    line = "a " + text.replace("\n", "").replace("\r", "")
    segmenter = Segmenter(codes_for(text, fold_case), protect=["<2de>"])
    pieces, words = segmenter.segment(line), naive.WORD.findall(line)
    tags = carried(pieces, tags=[" ".join(map(str, range(len(words))))], raw=True)
    for number, word in enumerate(words):
        own = [piece for piece, tag in zip(pieces.split(), tags, strict=True) if int(tag) == number]
        assert segmenter.restore(" ".join(own)).strip(" ") == word


@given(st.sets(st.tuples(st.integers(0, 11), st.integers(0, 1))))
def test_links_go_to_pieces_and_back(links):
    texts, words = ("a@@ b c " * 6, "x y@@ y@@ z"), [f"{i}-{j}" for i, j in sorted(links)]
    pieces = carried(*texts, alignments=[" ".join(words[::-1])])
    assert len(pieces) == sum((2 - i % 2) * (1 + 2 * j) for i, j in links)
    assert carried(*texts, alignments=[" ".join(pieces)], to="words") == words


@pytest.mark.one_engine
@pytest.mark.parametrize(
    ("to", "link"), [("pieces", "2-0"), ("pieces", "0-1"), ("words", "3-0"), ("words", "0-2")]
)
def test_a_link_just_past_either_side_is_refused(to, link):
    with pytest.raises(BpeError, match=f"the link {link} is out of range"):
        carried("a@@ b c", "x@@ y", alignments=[link], to=to)


@pytest.mark.one_engine
@pytest.mark.parametrize("link", ["0-0x", "-0-0", "0-", "0-" + "0" * 10])
def test_a_link_is_two_short_numbers_and_nothing_else(link):
    with pytest.raises(BpeError, match="is no link"):
        carried("a", "x", alignments=[link])


@pytest.mark.one_engine
def test_too_few_tags_are_refused():
    with pytest.raises(BpeError, match="1 tags for 2 words"):
        carried("a@@ b c", tags=["N"])


@pytest.mark.one_engine
def test_positions_follow_the_separator_and_the_inline_mark():
    marked = carried("a+ b+ c d@@ e+ f", positions=True, separator="+", inline="|")
    assert marked == ["a+|B", "b+|I", "c|E", "d@@|O", "e+|B", "f|E"]


@pytest.mark.one_engine
@pytest.mark.parametrize(
    "line", ["wor ￭ried cat", "wor%% ried cat", "wor· ried cat", "wor^^ ried cat"]
)
def test_more_marks_of_a_cut_are_noticed(line, folder):
    [warning] = warnings_of(lambda: carry([[line] * 9], "out", positions=True))
    assert "whole words" in warning
