"""A sweep over numbers of merges, against segmenting at each of them."""

import naive
from hypothesis import given
from hypothesis import strategies as st
from support import AWKWARD, KAMI, file_of, merge_lists, texts

from subword_tools import (
    Codes,
    Vocabulary,
    count_words,
    sweep,
)
from subword_tools.analysis.sweeping import passes

NO_AT_SIGN = [letter for letter in AWKWARD if letter != "@"]


@given(texts(NO_AT_SIGN), st.sampled_from(["0.1", "0.2"]), st.data())
def test_sweep_equals_segmenting_at_each_size(text, version, data):
    merges = data.draw(merge_lists(NO_AT_SIGN, version))
    sizes = data.draw(st.sets(st.integers(0, len(merges)), min_size=1, max_size=4))
    swept = sweep(count_words(file_of(text)), Codes(merges, version=version), sizes)["sizes"]
    counts = {n: naive.count(naive.segment(text, merges[:n], version)) for n in sorted(sizes)}
    assert [(s["merges"], s["types"], s["tokens"]) for s in swept] == [
        (n, len(c), c.total()) for n, c in counts.items()
    ]


def test_the_suggestion_is_the_largest_size_with_few_rare_pieces():
    words = Vocabulary({"kami": 100, "toru": 99, "ru": 1, "tok": 1, "kak": 99})
    assert [size["rare_share"] for size in sweep(words, KAMI, [0, 6])["sizes"]] == [0, 4 / 6]
    shares = [(0.05, None), (0.051, None), (0.9, 0.05), (0.9, 0.051)]
    sizes = [{"rare_share": of_all, "merged_rare_share": merged} for of_all, merged in shares]
    assert list(map(passes, sizes)) == [True, False, True, False]


def test_rare_characters_and_coarse_steps_do_not_lower_the_suggestion():
    """Each word is one merge. 1,450 are frequent, so up to 1,526 merges pass."""
    pairs = [(chr(0x4E00 + n // 50), chr(0x5E00 + n % 50) + "</w>") for n in range(4000)]
    counts = {left + right[0]: 200 if n < 1450 else 9 for n, (left, right) in enumerate(pairs)}
    counts |= {chr(0x6E00 + n): 1 for n in range(900)}
    swept = sweep(counts, Codes(pairs))
    assert (swept["suggested"], swept["merged_only"]) == (1500, True)
    assert [size["merges"] for size in swept["sizes"]][-4:] == [1000, 1500, 2000, 4000]


def test_sweep_past_the_last_merge_warns(shell):
    done = shell("echo kami | subword-tools sweep -c C --merges 9 6")
    assert "only 6 merges" in done.err
    assert [line.split()[0] for line in done.out.splitlines() if line] == [
        "merges",
        "6",
        "At",
        "Try",
    ]
