"""subword-nmt 0.3.8 as a black box, on input where the two are meant to agree."""

import shutil

import pytest
from support import ROOT


@pytest.mark.parametrize(
    "script",
    [
        "$RUN learn-bpe -s 300 -v < sample.pl 2> log; grep -ao 'pair [0-9].*' log",
        "$RUN get-vocab -i sample.pl | tee v; $RUN learn-bpe --dict -t -s=200 --min 3 -i v",
        """$RUN learn-joint-bpe-and-vocab --input sample.en sample.pl -s200 -o c --sep ￭ --write a b
        cat c a b; $RUN apply-bpe -c c -s ￭ --vocabulary b --vocabulary-t 4 -m 150 -i sample.pl""",
        "$RUN apply-bpe --glossaries the 'read\\w' est -c C < sample.en",
    ],
)
def test_commands(script, shell):
    shutil.copytree(ROOT / "data", ".", dirs_exist_ok=True)
    theirs = shell(f"set -e; RUN=subword-nmt; {script}").out
    assert len(theirs) > 1000
    assert shell(f"set -e; RUN=subword-tools; {script}").out == theirs
