"""The arguments that the reports refuse, with nothing written."""

import io
import os

import pytest
from support import KAMI

from subword_tools import (
    plot,
    statistics,
    sweep,
    trace,
)

pytestmark = pytest.mark.one_engine


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sweep(["a"], KAMI, [-1]), "cannot be negative"),
        (lambda: trace(["a"], 1, ties="coin"), "`ties` must be"),
        (lambda: plot(statistics(["a"]), "out.jpg"), ".png or .svg"),
        (lambda: plot(statistics(["a"]), io.BytesIO()), ".png or .svg"),
    ],
)
def test_a_wrong_value_is_refused(call, message, folder):
    with pytest.raises(ValueError, match=message):
        call()
    assert os.listdir() == ["C"]
