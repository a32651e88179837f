"""Reading several files whose lines must stay side by side."""

import gzip
import io
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import tiny_blocks

from subword_tools import BpeError, clean


@given(st.integers(0, 40), st.integers(0, 40), st.integers(1, 30))
def test_unequal_files_give_each_count(folder, first, second, block):
    Path("a").write_text("long line here\n" * first)
    Path("b.gz").write_bytes(gzip.compress(b"\n".join([b"x"] * second)))
    with tiny_blocks(block):
        if first == second:
            assert clean(["a", "b.gz"], [io.BytesIO(), io.BytesIO()])["kept"] == first
            return
        with pytest.raises(BpeError, match=f"a has {first}, b.gz has {second}$"):
            clean(["a", "b.gz"], ["x", "y"])
    assert not Path("x").exists()
