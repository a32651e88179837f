"""The Segmenter, against the plain definition of applying codes."""

import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import naive
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from support import (
    AWKWARD,
    KAMI,
    PLAIN,
    any_codes,
    file_of,
    merge_lists,
    segment_file,
    texts,
    tiny_blocks,
)

from subword_tools import Codes, Segmenter, Vocabulary, count_words, learn, remove_bpe
from subword_tools.model.complete_vocabulary import CompletePlainVocabulary

glossaries = st.lists(
    st.sampled_from(["a+", "ab|c", "(b)a", r"\d*", r"\w山", "^a", "."]), max_size=2
)


def some_pieces(data, segmenter, text):
    return data.draw(st.sets(st.sampled_from(list(naive.count(segmenter.segment(text))))))


class Trickle:
    """A pipe that gives its bytes in pieces of the given sizes."""

    def __init__(self, data, sizes):
        self.file, self.sizes = file_of(data), sizes

    def read(self, size):
        return self.file.read(min(size, self.sizes[self.file.tell() % len(self.sizes)]))


def test_pickling():
    words = Vocabulary({"ka@@": 1, "mi": 5, "x": 1})
    segmenter = Segmenter(KAMI, vocabulary=words, glossaries=[r"\d+"])
    assert segmenter.segment("kami12") == "ka@@ mi@@ 12"
    codes, same_words, copy = pickle.loads(pickle.dumps((KAMI, words, segmenter)))
    assert (codes, list(same_words.items())) == (KAMI, [("mi", 5), ("ka@@", 1), ("x", 1)])
    assert copy.segment("kami12") == "ka@@ mi@@ 12"


def test_threads_share_a_segmenter():
    texts = [" ".join(f"kami{n * i}toru" for i in range(600)) for n in range(24)]
    expected = [Segmenter(KAMI).segment(text) for text in texts]
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(Segmenter(KAMI).segment, texts)) == expected


def test_a_bare_end_marker_does_not_end_a_word_in_version_0_2():
    """There it is literal text, so `ab </w>` must not add the word `ab` to the vocabulary."""
    merges = [("<", "/"), ("</", "w"), ("</w", ">"), ("a", "b"), ("ab", "</w>")]
    pieces = CompletePlainVocabulary("", Codes(merges).core).pieces
    assert {piece for piece in pieces if piece.startswith("ab")} == {"ab@@", "ab</w>@@"}


@given(texts(), any_codes)
def test_any_codes_apply_as_defined(text, codes):
    assert Segmenter(codes).segment(text) == naive.segment(text, list(codes), codes.version)


@given(texts(), st.integers(0, 60))
def test_learned_codes_apply_as_defined(text, merges):
    assume("@@" not in text)  # such a last piece is split once more, which has its own tests
    codes = learn(file_of(text), merges, min_frequency=1)
    assert Segmenter(codes).segment(text) == naive.segment(text, list(codes))


@given(texts(PLAIN), merge_lists(PLAIN, unique=True), st.data())
def test_vocabulary_filter(text, merges, data):
    known = some_pieces(data, Segmenter(Codes(merges[::2])), text) | {"x"}
    segmenter = Segmenter(Codes(merges), vocabulary=known)
    assert segmenter.segment(text) == naive.segment(text, merges, known=known)


@given(texts([*filter("@".__ne__, AWKWARD)]), any_codes, glossaries, st.floats(0, 1), st.data())
def test_no_option_alters_text_or_lines(text, codes, patterns, dropout, data):
    known = some_pieces(data, Segmenter(codes[::2]), text) or None
    segmenter = Segmenter(codes, vocabulary=known, glossaries=patterns)
    segmented = segmenter.segment(text, dropout=dropout, seed=1)
    assert segmented.count("\n") == text.count("\n")
    assert remove_bpe(segmented) == naive.collapse(text)


@given(
    texts(),
    any_codes,
    glossaries,
    st.sampled_from([0, 0.3]),
    st.lists(st.integers(1, 50), min_size=1),
    st.integers(1, 60),
    st.integers(1, 2),
)
def test_workers_blocks_and_reads_change_nothing(
    text, codes, patterns, dropout, reads, block_size, workers
):
    segmenter = Segmenter(codes, glossaries=patterns)
    options = {"dropout": dropout, "seed": 5}
    expected = segmenter.segment(text, line=1, **options)
    with tiny_blocks(block_size):
        pipe = Trickle("\ufeff" + text, reads)
        assert segment_file(segmenter, pipe, workers=workers, **options) == expected
        assert "".join(segmenter.segment_lines(file_of(text), **options)) == expected
    assert "\n".join(segmenter.segment_lines(text.split("\n"), **options)) == expected


@given(texts(), any_codes, glossaries)
def test_pieces_are_counted_from_words(text, codes, patterns):
    segmenter = Segmenter(codes, glossaries=patterns)
    with tiny_blocks(9):
        pieces = segmenter.count_pieces(count_words(file_of(text)))
    assert list(pieces.items()) == naive.count(segmenter.segment(text)).most_common()


@pytest.mark.parametrize("letters", ["a", "abcdefgh"])
def test_a_very_long_word(letters):
    word = "".join(random.Random(0).choices(letters, k=50_000))
    codes = learn({word: 2}, 12)
    assert list(codes)[:2] == [entry[:2] for entry in naive.learn({word: 2}, 2)]
    assert len(Segmenter(codes).segment(word).split()) < 45_000
    assert remove_bpe(Segmenter(codes, vocabulary=["a@@"]).segment(word, dropout=0.1)) == word


def test_a_chain_of_merges_deeper_than_the_stack():
    codes = Codes([("b" + "a" * n, "a") for n in range(3000)])
    word = "b" + "a" * 3001
    assert Segmenter(codes, vocabulary=["x"]).segment(word) == "@@ ".join(word)


@pytest.mark.one_engine
def test_more_distinct_words_than_the_cache_holds():
    words = [*map(str, range(800_000)), "0", "1"]
    segmented = Segmenter(Codes(), separator="").segment("\n".join(words))
    assert segmented.split("\n") == [" ".join(word) for word in words]


@pytest.mark.parametrize(
    ("patterns", "word", "expected"),
    [
        (
            ["kamis", "mi"],
            "kamis",
            "k@@ a@@ mi@@ s",
        ),  # a later glossary cuts an earlier one's match
        ([r"\w+"], "to\u0301ru", "to@@ \u0301@@ ru"),  # in `regex`, \w would take the accent
        (["(?i)KAMIS"], "kamis", "kamis"),
        ([r"(x)\1"], "toruxxkami", "toru@@ xx@@ kami"),
    ],
)
def test_glossaries(patterns, word, expected):
    assert Segmenter(KAMI, glossaries=patterns).segment(word) == expected
