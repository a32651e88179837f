"""An exact vocabulary size, and continued codes."""

import naive
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import KAMI, PLAIN, merge_lists, texts, warnings_of

from subword_tools import BpeError, Codes, learn
from subword_tools.model.complete_vocabulary import CompletePlainVocabulary


@given(texts(PLAIN), st.integers(0, 20), st.integers(0, 5))
def test_vocab_size_is_exact_until_merges_run_out(text, more, before):
    counts = naive.count(text)
    every = [merge[:2] for merge in naive.learn(counts, 1000)]
    alphabet = 2 * len(set("".join(counts)))
    old = Codes(every[: min(before, more)])
    codes = learn(counts, vocab_size=alphabet + more, continue_from=old)
    assert list(codes) == every[:more]
    assert len(CompletePlainVocabulary(counts, codes.core).pieces) == alphabet + len(codes)


def test_a_merge_that_adds_no_entry_is_not_counted():
    old = Codes([("b", "c"), ("a", "b"), ("ab", "c")])  # `a bc` will spell `abc` again
    codes = learn({"abcd": 2}, vocab_size=8 + 4, continue_from=old)
    assert len(CompletePlainVocabulary("abcd", codes.core).pieces) == 12
    codes = learn(
        {"abca": 1, "abcb": 1, "dd": 1}, vocab_size=12, continue_from=old, min_frequency=1
    )
    assert list(codes[3:]) == [("a", "bc"), ("d", "d</w>")]


def test_a_size_that_one_merge_would_jump_over():
    old = Codes([("a", "<"), ("a<", "/"), ("a</", "w"), ("a</w", ">")])
    size = len(CompletePlainVocabulary("x", old.core).pieces)
    with pytest.raises(BpeError, match=f"ask for {size + 2}"):
        learn({"xa": 2}, vocab_size=size + 1, continue_from=old)


@given(texts(), merge_lists(), st.integers(0, 20))
def test_continuing_from_any_codes(text, old, merges):
    counts, log = naive.count(text), []
    codes = learn(counts, merges, continue_from=Codes(old), on_merge=lambda *m: log.append(m))
    new = naive.learn(counts, merges, start=old)
    assert list(codes) == [*old, *(merge[:2] for merge in new)]
    assert log == [(rank, *merge) for rank, merge in enumerate(new, len(old))]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("--vocab-size 50 -s 10000", 2, "neither -s nor -t"),
        ("--vocab-size 50 -t", 2, "neither -s nor -t"),
        ("--vocab-size 7", 1, "has 8 entries before"),
        ("--vocab-size 50", 0, "after 11 of 50 entries"),
        ("--continue-from C -t", 2, "no -t"),
        ("--continue-from <(echo 'a </w>')", 1, "version 0.1"),
        ("--continue-from /dev/null", 1, "is empty"),
        ("--temperature 0", 2, "above 0"),
        ("--temperature nan", 2, "above 0"),
        ("--temperature 2", 2, "several inputs"),
    ],
)
def test_messages(arguments, status, message, shell):
    assert message in shell(f"learn-bpe {arguments} <<< 'kami kami'", status).err


def test_no_more_merges_gives_the_old_codes():
    assert learn({"kami": 1}, 0, continue_from=KAMI) == KAMI


@pytest.mark.one_engine
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"merges": 3}, None),
        ({"merges": 4}, "after 3 of 4 merges"),
        ({"merges": 3, "continue_from": KAMI[:1]}, "after 2 of 3 merges"),
        ({"vocab_size": 8}, None),
        ({"vocab_size": 11}, None),
        ({"vocab_size": 12}, "after 11 of 12 entries"),
        ({"merges": 3, "total_symbols": True}, "alone are 4 symbols"),
        ({"merges": 4, "total_symbols": True}, "alone are 4 symbols"),
        ({"merges": 5, "total_symbols": True}, None),
    ],
)
def test_only_a_target_that_is_missed_is_warned_of(options, message):
    warnings = warnings_of(lambda: learn({"kami": 2}, **options))
    assert len(warnings) == (1 if message else 0)
    assert all(message in warning for warning in warnings)


@pytest.mark.one_engine
@pytest.mark.parametrize("character", "\v\f\x1c\x1d\x1e\x85\u2028\u2029")
def test_each_unusual_line_break_is_warned_of(character):
    (warning,) = warnings_of(lambda: learn({f"a{character}b": 2}, 1))
    assert f"holds U+{ord(character):04X}," in warning
