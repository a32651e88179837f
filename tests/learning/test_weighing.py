"""A temperature that gives small languages more weight."""

import weakref

import pytest

from subword_tools import BpeError, Vocabulary, learn_jointly, weigh


@pytest.mark.parametrize(
    ("temperature", "large", "small"),
    [
        (1, {"a": 899, "b": 1}, {"c": 100}),
        (2, {"a": 749, "b": 1}, {"c": 250}),  # shares of 9 to 1 become 3 to 1
        (float("inf"), {"a": 499, "b": 1}, {"c": 500}),
        (0.0001, {"a": 999, "b": 1}, {"c": 1}),
    ],
)
def test_temperature(temperature, large, small):
    texts = [Vocabulary({"a": 899, "b": 1}), Vocabulary({"c": 100}), Vocabulary()]
    assert weigh(texts, temperature) == large | small


def test_temperature_lets_a_small_language_in(shell):
    shell("(yes ab | head -n 5; yes cd | head -n 5; true) > large; echo xy xy > small")
    command = "learn-joint-bpe-and-vocab -i large small -s 1 --write-vocabulary a b"
    assert shell(command).out.endswith("c d</w>\n")
    assert shell(f"{command} --temperature 9; cat b").out.endswith("x y</w>\nxy 2\n")


def test_weighing_lets_go_of_each_table():

    tables = []

    def texts():
        for number in range(10):
            assert sum(table() is not None for table in tables) <= 1
            tables.append(weakref.ref(table := Vocabulary({f"w{number}": 4})))
            yield table

    assert weigh(texts(), 2) == {f"w{number}": 4 for number in range(10)}


@pytest.mark.parametrize("mode", [{}, {"raw": True}, {"fold_case": True}])
def test_white_space_does_not_make_a_text_larger(mode):
    """The texts have as many words as each other, so no temperature may change their counts."""
    frequencies = {}

    def record(rank, left, right, frequency):
        frequencies[left + right] = frequency

    texts = [["  ab   ab  "] * 50, ["cd cd"] * 50]
    learn_jointly(texts, 2, temperature=5, on_merge=record, **mode)
    assert frequencies == {"ab</w>": 100, "cd</w>": 100}


@pytest.mark.parametrize("temperature", [1, 2])
@pytest.mark.parametrize("texts", [2, 3])
def test_a_sum_over_texts_that_passes_the_limit_is_refused(texts, temperature):
    """Only the last text takes the sum over the limit."""
    count = 2**63 // texts + 2**20
    with pytest.raises(BpeError, match="a sum of counts passes"):
        weigh([{"a": count}] * texts, temperature)


def test_a_count_that_is_scaled_past_the_limit_is_refused():
    large = dict.fromkeys("abcdefgh", 2**62)
    with pytest.raises(BpeError, match="a sum of counts passes"):
        weigh([large, {"z": 1}], float("inf"))


def test_a_word_that_never_occurs_gains_no_count():
    assert weigh([{"a": 90, "z": 0}, {"b": 10}], 2) == {"a": 75, "b": 25, "z": 0}


def test_a_text_without_spaces_is_as_large_as_the_words_that_it_holds():
    texts = [{"word": 100}, {"山" * 17: 10}]
    assert weigh(texts, 5) == texts[0] | texts[1]
