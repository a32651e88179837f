"""Learning, against recounting every pair at each step."""

import random

import naive
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import file_of, texts, words

from subword_tools import BpeError, BpeWarning, Codes, Vocabulary, count_words, learn


def log_of(counts, merges, **options):
    log = []
    codes = learn(counts, merges, on_merge=lambda *entry: log.append(entry), **options)
    assert [entry[:3] for entry in log] == [(rank, *pair) for rank, pair in enumerate(codes)]
    return [entry[1:] for entry in log]


@given(texts(), st.integers(0, 80), st.integers(0, 4))
def test_text_learns_as_by_recounting(text, merges, least):
    expected = naive.learn(naive.count(text), merges, least)
    assert log_of(file_of(text), merges, min_frequency=least) == expected


@given(
    st.dictionaries(
        words() | words(["a", "b", "</w>"]),
        st.sampled_from([0, 1, 2, 3, 50, 1023, 1024, 10**6, 2**45]),
        min_size=1,
    ),
    st.integers(0, 80),
    st.integers(0, 4),
)
def test_skewed_counts_learn_as_by_recounting(counts, merges, least):
    assert log_of(counts, merges, min_frequency=least) == naive.learn(counts, merges, least)


def test_a_pair_can_rise_again_when_two_merges_spell_one_symbol():
    counts = {"xa</w>b": 40, "a</w>c": 50, "xa": 1, "ya</w>d": 1, "ya": 1, "a</w>": 9}
    log = log_of(counts, 50)
    assert log == naive.learn(counts, 50)
    assert ("y", "a</w>", 2) in log


def test_thousands_of_words():
    rng = random.Random(1)
    counts = {
        "".join(rng.choices("aabcż", k=rng.randint(1, 20))): 9000 // n for n in range(1, 3000)
    }
    assert log_of(counts, 60) == naive.learn(counts, 60)


@given(texts())
def test_what_is_learned_is_read_back(text):
    codes = learn(file_of(text), 50, min_frequency=1)
    assert Codes.load(file_of(bytes(codes))) == codes
    counted = count_words(file_of(text))
    assert list(Vocabulary.load(file_of(bytes(counted))).items()) == list(counted.items())


def test_total_symbols_below_the_alphabet():
    with pytest.warns(BpeWarning, match="alone are 6 symbols"):
        assert len(learn(["low low lower"], 5, total_symbols=True)) == 0


def test_early_stop_says_how_far_it_got():
    with pytest.warns(BpeWarning, match="no pair has frequency >= 2. Stopping after 1 of 9"):
        learn(["ka ka to"], 9)


def test_line_breaks_of_subword_nmt_are_named_once():
    with pytest.warns(BpeWarning, match=r"U\+000C, U\+2028") as caught:
        learn(["a\u2028b a\u2028b b\f"], 1)
    assert len(caught) == 1


def test_largest_count():
    assert log_of({"ka": 2**63 - 1, "to": 5}, 1) == [("k", "a</w>", 2**63 - 1)]


@pytest.mark.parametrize(
    "counts", [{"zzzz": 2**62}, {"zzzzzz": 2**62}, {"ka": 2**63 - 1, "aka": 1}]
)
def test_pair_frequency_past_the_limit(counts):
    with pytest.raises(BpeError, match="2\\^63"):
        learn(counts)


@pytest.mark.parametrize("source", [[], [" \r\n"], {}])
def test_no_words(source):
    with pytest.raises(BpeError, match="no words"):
        learn(source)
