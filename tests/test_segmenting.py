import math
import random
from collections import Counter
from functools import partial
from statistics import mean

import naive
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import (
    AWKWARD,
    KAMI,
    PLAIN,
    file_of,
    merge_lists,
    segment_file,
    texts,
    tiny_blocks,
    use_engine,
)

from subword_tools import BpeWarning, Codes, Segmenter, count_words, learn, remove_bpe
from subword_tools.engine.python import merging

versions = st.sampled_from(["0.1", "0.2"])
any_codes = versions.flatmap(lambda v: merge_lists(version=v).map(lambda m: Codes(m, version=v)))
repeated_texts = texts().map(lambda text: f"{text}\n" * 4)  # so that dropout draws often
dropouts = st.integers(10, 80).map(lambda percent: percent / 100)
glossaries = st.lists(
    st.sampled_from(["a+", "ab|c", "(b)a", r"\d*", r"\w山", "^a", "."]), max_size=2
)


def some_pieces(data, segmenter, text):
    return data.draw(st.sets(st.sampled_from(list(naive.count(segmenter.segment(text))))))


@given(texts(), any_codes)
def test_any_codes_apply_as_defined(text, codes):
    assert Segmenter(codes).segment(text) == naive.segment(text, list(codes), codes.version)


@given(texts(), st.integers(0, 60))
def test_learned_codes_apply_as_defined(text, merges):
    codes = learn(file_of(text), merges, min_frequency=1)
    assert Segmenter(codes).segment(text) == naive.segment(text, list(codes))


@given(texts(PLAIN), merge_lists(PLAIN, unique=True), st.data())
def test_vocabulary_filter(text, merges, data):
    known = some_pieces(data, Segmenter(Codes(merges[::2])), text) | {"x"}
    segmenter = Segmenter(Codes(merges), vocabulary=known)
    assert segmenter.segment(text) == naive.segment(text, merges, known=known)


@given(texts([*filter("@".__ne__, AWKWARD)]), any_codes, glossaries, st.floats(0, 1), st.data())
def test_no_option_alters_text_or_lines(text, codes, patterns, dropout, data):
    known = some_pieces(data, Segmenter(codes[::2]), text)
    segmenter = Segmenter(codes, vocabulary=known, glossaries=patterns)
    segmented = segmenter.segment(text, dropout=dropout, seed=1)
    assert segmented.count("\n") == text.count("\n")
    assert remove_bpe(segmented) == naive.collapse(text)


class Trickle:
    """A pipe that gives its bytes in pieces of the given sizes."""

    def __init__(self, data, sizes):
        self.file, self.sizes = file_of(data), sizes

    def read(self, size):
        return self.file.read(min(size, self.sizes[self.file.tell() % len(self.sizes)]))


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
    expected = segmenter.segment(text, **options)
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


def test_most_drawn_codes_merge_the_drawn_text():
    """Otherwise the properties here would hold of a segmenter that does nothing."""
    merged, seeded = [], []

    @given(repeated_texts, any_codes, dropouts)
    def record(text, codes, dropout):
        segment = partial(Segmenter(codes).segment, text)
        merged.append(segment() != segment(dropout=1))
        seeded.append(segment(dropout=dropout, seed=1) != segment(dropout=dropout, seed=2))

    record()
    assert mean(merged) > 0.6
    assert mean(seeded) > 0.4


@given(repeated_texts, any_codes, dropouts, st.integers())
def test_engines_draw_alike(text, codes, dropout, seed):
    ours = Segmenter(codes).segment(text, dropout=dropout, seed=seed)
    with use_engine("python"):
        assert Segmenter(codes).segment(text, dropout=dropout, seed=seed) == ours


def test_engines_number_lines_alike():
    lines = ["kami toru " * 10, "", "toru kami " * 10] * 3
    options = {"dropout": 0.5, "seed": 11}
    with use_engine("python"):
        expected = list(Segmenter(KAMI).segment_lines(lines, **options))
    assert len(set(expected)) == 7  # each line draws afresh
    assert Segmenter(KAMI).segment("\n".join(lines), **options).split("\n") == expected
    with tiny_blocks(250):
        assert segment_file(Segmenter(KAMI), lines, **options).splitlines() == expected


def test_dropout_has_the_defined_distribution():
    p, q, lines = 0.3, 0.7, 20000
    # `k a` goes first if it is visible. If only `m i</w>` is, `k a` gets another round.
    both = q * q + p * q * q
    expected = {
        "k@@ a@@ m@@ i": p * p,
        "ka@@ m@@ i": q * p,
        "k@@ a@@ mi": p * q * p,
        "ka@@ mi": both * p,
        "kami": both * q,
    }
    seen = Counter(Segmenter(KAMI).segment("kami\n" * lines, dropout=p, seed=0).splitlines())
    for result, share in expected.items():
        assert abs(seen[result] - share * lines) < 4 * math.sqrt(share * lines)


def test_dropout_seeds():
    segmenter, text = Segmenter(KAMI), "kami toru " * 50
    assert segmenter.segment(text, dropout=0.5) != segmenter.segment(text, dropout=0.5)
    assert segmenter.segment("kami", dropout=1) == "k@@ a@@ m@@ i"
    assert segmenter.segment(text) == text
    after = [segmenter.segment(f"{first}\n{text}", dropout=0.5, seed=3) for first in ("", "kami")]
    assert after[0].split("\n")[1] == after[1].split("\n")[1]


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


def test_only_a_word_that_cannot_be_restored_is_warned_of_and_once():
    segmenter = Segmenter(Codes([("@", "@</w>")]))
    with pytest.warns(BpeWarning) as caught:
        segment_file(segmenter, ["a@@b  c", "@ @", "x@@", "y@@ z"])
    assert [str(warning.message)[:9] for warning in caught] == ["<text>:3:"]


@pytest.mark.filterwarnings("error")
def test_a_separator_that_is_split_is_restored():
    assert remove_bpe(Segmenter(KAMI).segment("a@@ @@\n")) == "a@@ @@\n"


@given(st.text("@a \r\n", max_size=20))
def test_remove_bpe_scans_once_from_the_left(text):
    expected, rest = "", text
    while rest:
        if rest.startswith("@@") and rest[2:3] in ("", " ", "\r", "\n"):
            rest = rest[2:].removeprefix(" ")
        else:
            expected, rest = expected + rest[0], rest[1:]
    assert remove_bpe(text) == expected


@given(texts(), any_codes)
def test_the_heap_gives_what_the_plain_definition_does(text, codes):
    ranks = merging.rank_merges(codes)
    for word in naive.count(text):
        symbols = merging.first_symbols(word, codes.version == "0.1")
        rounds = [symbols, *(after for _, after in merging.merge_rounds(symbols, ranks))]
        assert merging.merge_with_heap(symbols, ranks) == rounds[-1]
