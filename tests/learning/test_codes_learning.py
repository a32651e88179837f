"""Learning, against recounting every pair at each step."""

import random
from unittest import mock

import naive
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import file_of, saved, texts, tiny_blocks, words

from subword_tools import (
    BpeError,
    BpeWarning,
    Codes,
    Vocabulary,
    count_words,
    learn,
    learn_jointly,
    learn_tokenizer,
)
from subword_tools.cli.group import load as load_command
from subword_tools.engine import kernels
from subword_tools.learning import running_the_learner
from subword_tools.model import counts as model_counts


def log_of(counts, merges, **options):
    log = []
    codes = learn(counts, merges, on_merge=lambda *entry: log.append(entry), **options)
    assert [entry[:3] for entry in log] == [(rank, *pair) for rank, pair in enumerate(codes)]
    return [entry[1:] for entry in log]


def on_threads(count):
    """Makes the learner use so many threads, even if some of them get no word."""
    return mock.patch.object(running_the_learner, "_threads_for", return_value=count)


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
    st.integers(1, 4),
)
def test_skewed_counts_learn_as_by_recounting(counts, merges, least, threads):
    with on_threads(threads):
        log = log_of(counts, merges, min_frequency=least)
    assert log == naive.learn(counts, merges, least)


@pytest.mark.parametrize("threads", [1, 2, 4])
def test_a_pair_can_rise_again_when_two_merges_spell_one_symbol(threads):
    counts = {"xa</w>b": 40, "a</w>c": 50, "xa": 1, "ya</w>d": 1, "ya": 1, "a</w>": 9}
    with on_threads(threads):
        log = log_of(counts, 50)
    assert log == naive.learn(counts, 50)
    assert ("y", "a</w>", 2) in log


LINES = ["ka mi to ru kami toru mito"] * 2
LEARNING = {
    "counted": lambda workers: learn(count_words(LINES, workers=workers), 1),
    "given": lambda workers: learn(dict(count_words(LINES)), 1, workers=workers),
    "raw": lambda workers: learn(count_words(LINES, workers=workers), 1, raw=True),
    "jointly": lambda workers: learn_jointly([LINES, LINES], 1, workers=workers),
    "weighed": lambda workers: learn_jointly([LINES, LINES], 1, temperature=2, workers=workers),
    "mapping": lambda workers: learn_jointly([count_words(LINES)], 1, workers=workers),
    "tokenizer": lambda workers: learn_tokenizer([count_words(LINES)], 500, workers=workers),
}


@pytest.mark.parametrize(("workers", "threads"), [(1, 1), (3, 3), (None, 4)])
@pytest.mark.parametrize("way", LEARNING)
def test_the_learner_keeps_to_the_workers(way, workers, threads, monkeypatch):
    monkeypatch.setattr(running_the_learner, "usable_workers", lambda wanted: wanted or 8)
    with tiny_blocks(1000), mock.patch.object(kernels, "Learner", wraps=kernels.Learner) as made:
        LEARNING[way](workers)
    assert made.call_args.args[5] == threads


def test_workers_may_be_a_fraction_such_as_half_of_three_cores():
    with tiny_blocks(1000):
        assert learn(count_words(LINES, workers=3 / 2), 5) == learn(LINES, 5)


def test_counts_are_recounted_by_the_workers_that_counted_them():
    words = count_words(LINES, workers=1)
    with mock.patch.object(
        model_counts, "process_in_order", wraps=model_counts.process_in_order
    ) as run:
        learn(words, 1, raw=True, character_coverage=0.9)
    assert {call.args[-1] for call in run.call_args_list} == {1}


@pytest.mark.parametrize("way", LEARNING)
def test_workers_as_a_string_are_refused_by_name(way):
    with pytest.raises(TypeError, match="`workers` must be a number, not the string '2'"):
        LEARNING[way]("2")


def test_several_files_leave_the_learner_all_the_workers(folder, monkeypatch):
    monkeypatch.setattr(running_the_learner, "usable_workers", lambda wanted: wanted)
    files = [saved(name, "\n".join(LINES)) for name in "ab"]
    arguments = ["-s", "1", "--num-workers", "3", "-o", "codes", "-i", *files]
    with tiny_blocks(1000), mock.patch.object(kernels, "Learner", wraps=kernels.Learner) as made:
        load_command("learn-bpe").main(arguments, standalone_mode=False)
    assert made.call_args.args[5] == 3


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
@pytest.mark.parametrize("threads", [1, 2])
def test_pair_frequency_past_the_limit(counts, threads):
    with on_threads(threads), pytest.raises(BpeError, match="2\\^63"):
        learn(counts)


@pytest.mark.parametrize("source", [[], [" \r\n"], {}])
def test_no_words(source):
    with pytest.raises(BpeError, match="no words"):
        learn(source)
