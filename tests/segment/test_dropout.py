"""The distribution of dropout, and its seeds."""

import math
import multiprocessing
from collections import Counter
from functools import partial

import pytest
from support import (
    KAMI,
)

from subword_tools import Segmenter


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
    draws = {"dropout": 0.5, "seed": 3, "line": 1}
    after = [segmenter.segment(f"{first}\n{text}", **draws) for first in ("", "kami")]
    assert after[0].split("\n")[1] == after[1].split("\n")[1]


def test_one_seed_gives_other_texts_other_draws_and_the_same_text_the_same():
    segment = partial(Segmenter(KAMI).segment, dropout=0.3, seed=1)
    first_words = Counter(segment(f"kami {number}").startswith("kami ") for number in range(400))
    assert 140 < first_words[True] < 220  # 44.6% are whole, by the distribution above
    text = "kami toru " * 20
    assert segment(text) == segment(text) == segment(text + "\n").removesuffix("\n")


@pytest.mark.one_engine
@pytest.mark.posix("fork")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # of forking beside threads
def test_forked_workers_with_no_seed_draw_differently():
    segment = partial(Segmenter(KAMI).segment, "kami toru " * 30, dropout=0.5)
    results = [segment(), segment()]
    for _ in range(2):
        with multiprocessing.get_context("fork").Pool(1) as pool:
            results.append(pool.apply(segment))
    assert len(set(results)) == 4
