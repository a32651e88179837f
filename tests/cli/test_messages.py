"""An error names arguments in Python, and flags on the command line."""

import re

import pytest
from support import ROOT

from subword_tools import learn
from subword_tools.cli.messages import FLAGS

pytestmark = pytest.mark.one_engine


def test_an_error_names_the_argument_or_the_flag(shell):
    with pytest.raises(ValueError, match="neither `merges` nor `total_symbols`"):
        learn(["a"], 5, vocab_size=9)
    assert "neither -s nor -t" in shell("learn-bpe -s 5 --vocab-size 9", status=2).err


def test_the_library_names_no_flag_and_each_argument_has_one():
    messages = [
        message
        for path in ROOT.glob("subword_tools/**/*.py")
        if not {"cli", "compat"} & {*path.relative_to(ROOT).parts}
        for message in re.findall(r"(?:Error|warn)\(((?:\s*f?\"[^\n]*)+)", path.read_text("utf-8"))
    ]
    assert len(messages) > 50
    assert [message for message in messages if re.search(r" --?[a-z]", message)] == []
    assert {name for m in messages for name in re.findall(r"`(\w+)[`=]", m)} - {*FLAGS} == {
        "folder",
        "line",
        "offsets",
        "special_tokens_pattern",
    }  # only Python has these


def test_a_bug_is_not_a_usage_error(shell, folder):
    (folder / "broken.py").write_text(
        "import subword_tools.cli\n"
        "subword_tools.Segmenter.segment_file = lambda *_, **__: int('x')\n"
        "subword_tools.cli.apply_bpe()"
    )
    shown = shell("python broken.py -c C 2>&1", status=1).out
    assert ("Traceback" in shown, "--help" in shown) == (True, False)
