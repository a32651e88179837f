"""Blocks are worked on side by side, and delivered in order."""

import pytest
from support import KAMI, segment_file, tiny_blocks

from subword_tools import BpeError, Segmenter


def test_the_first_fault_is_the_one_reported():
    with tiny_blocks(8), pytest.raises(BpeError, match=":31:"):
        segment_file(Segmenter(KAMI), ["kami toru"] * 30 + ["\ud800"] * 30)
