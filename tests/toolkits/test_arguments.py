"""The arguments that exports refuse, with nothing written."""

import os

import pytest
from support import KAMI

from subword_tools import export, learn

pytestmark = pytest.mark.one_engine
PIECES = {"ka@@": 2, "mi": 1}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: export("nothing", PIECES), "must be one of"),
        (lambda: export("fairseq", PIECES, character_coverage=0.9), "needs `complete`"),
        (lambda: export("fairseq", PIECES, complete=True), "needs `codes`"),
        (
            lambda: export("fairseq", PIECES, codes=KAMI, complete=True, separator=""),
            "no separator",
        ),
        (lambda: export("fairseq", PIECES, ids_toolkit="marian"), "give those too"),
        (lambda: export("fairseq", ids=PIECES), "only for huggingface"),
        (lambda: export("fastbpe", codes=KAMI, min_count=2), "only the codes"),
        (lambda: export("fastbpe", codes=KAMI, protect=["a"]), "protected strings"),
        (lambda: export("huggingface", PIECES), "needs `codes`"),
        (lambda: export("huggingface", PIECES, codes=KAMI, ids=PIECES), "no other input"),
        (lambda: export("huggingface", codes=KAMI, ids=PIECES, min_count=2), "drops any"),
        (
            lambda: export("huggingface", codes=KAMI, ids=PIECES, character_coverage=0.9),
            "drops any",
        ),
        (lambda: export("huggingface", PIECES, codes=KAMI, byte_fallback=True), "byte pieces"),
        (lambda: export("fastbpe", codes=learn(["ab ab"], 1, raw=True)), "cannot split raw text"),
    ],
)
def test_a_wrong_value_is_refused(call, message, folder):
    with pytest.raises(ValueError, match=message):
        call()
    assert os.listdir() == ["C"]


@pytest.mark.parametrize("coverage", [0, 1.001, float("nan")])
def test_a_coverage_out_of_range_is_refused(coverage):
    with pytest.raises(ValueError, match="above 0 and at most 1"):
        export("fairseq", PIECES, codes=KAMI, complete=True, character_coverage=coverage)


@pytest.mark.parametrize("toolkit", ["huggingface", "fastbpe"])
def test_tools_that_segment_need_codes_and_a_separator_and_no_bytes(toolkit):
    with pytest.raises(ValueError, match=f"{toolkit} needs `codes`"):
        export(toolkit)
    with pytest.raises(ValueError, match="no separator"):
        export(toolkit, codes=KAMI, separator="")
    with pytest.raises(ValueError, match="byte pieces"):
        export(toolkit, codes=KAMI, byte_fallback=True)
    with pytest.raises(ValueError, match="cannot split raw text"):
        export(toolkit, codes=learn(["ab ab"], 1, raw=True))
