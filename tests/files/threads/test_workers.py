"""Blocks are worked on side by side, and delivered in order."""

import pytest
from support import KAMI, segment_file, tiny_blocks

from subword_tools import BpeError, Segmenter
from subword_tools.files.threads import workers


def test_the_first_fault_is_the_one_reported():
    with tiny_blocks(8), pytest.raises(BpeError, match=":31:"):
        segment_file(Segmenter(KAMI), ["kami toru"] * 30 + ["\ud800"] * 30)


@pytest.mark.parametrize(
    ("wanted", "usable"),
    [(None, 4), (-1, 4), (0, 4), (1, 1), (3, 3), (5, 4), (1.5, 2), (float("inf"), 4)],
)
def test_how_many_workers_are_used(wanted, usable, engine, monkeypatch):
    monkeypatch.setattr(workers, "usable_cores", lambda: 4)
    assert workers.usable_workers(wanted) == (usable if engine == "native" else 1)
