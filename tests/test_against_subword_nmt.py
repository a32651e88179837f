"""subword-nmt 0.3.8 as a black box, on input where the two are meant to agree."""

import io
import shutil

import naive
import pytest
from hypothesis import given
from hypothesis import strategies as st
from subword_nmt.apply_bpe import BPE
from subword_nmt.learn_bpe import learn_bpe
from support import PLAIN, ROOT, merge_lists, texts

from subword_tools import Codes, Segmenter, learn

plain_texts = texts(PLAIN, gaps=[" ", " ", "  ", "\n", " \n ", "\r\n"])


@given(plain_texts, st.integers(0, 60), st.integers(1, 3), st.booleans())
def test_learning(text, merges, least, total):
    text += " ab"  # it fails on a text with no pair
    theirs = io.StringIO()
    learn_bpe(io.StringIO(text), theirs, merges, least, total_symbols=total)
    ours = learn(io.StringIO(text), merges, min_frequency=least, total_symbols=total)
    assert bytes(ours).decode() == theirs.getvalue()


@given(
    plain_texts,
    merge_lists(PLAIN),
    st.sampled_from(["@@", "", "￭"]),
    st.lists(st.sampled_from(["a+", "ab", r"\d", "[bc]山", "c*"]), max_size=2),
    st.data(),
)
def test_applying(text, merges, separator, glossaries, data):
    codes = Codes(merges)
    pieces = naive.count(Segmenter(codes[::2], separator=separator).segment(text))
    known = data.draw(st.sets(st.sampled_from(list(pieces))))
    theirs = BPE(io.StringIO(bytes(codes).decode()), -1, separator, known, glossaries)
    ours = Segmenter(codes, separator=separator, vocabulary=known, glossaries=glossaries)
    assert ours.segment(text) == "".join(map(theirs.process_line, io.StringIO(text)))


@given(plain_texts, merge_lists(PLAIN, version="0.1"))
def test_applying_version_0_1(text, merges):
    theirs = BPE(io.StringIO("".join(f"{left} {right}\n" for left, right in merges)))
    ours = Segmenter(Codes(merges, version="0.1"))
    assert ours.segment(text) == "".join(map(theirs.process_line, io.StringIO(text)))


@pytest.mark.parametrize(
    "script",
    [
        "$RUN learn-bpe -s 300 -v < sample.pl 2> log; grep -ao 'pair [0-9].*' log",
        "$RUN get-vocab -i sample.pl | tee v; $RUN learn-bpe --dict -t -s=200 --min 3 -i v",
        """$RUN learn-joint-bpe-and-vocab --input sample.en sample.pl -s200 -o c --sep ￭ --write a b
        cat c a b; $RUN apply-bpe -c c -s ￭ --vocabulary b --vocabulary-t 4 -m 150 -i sample.pl""",
        "$RUN apply-bpe --glossaries the --glossaries 'read\\w' est -c C < sample.en",
    ],
)
def test_commands(script, shell):
    shutil.copytree(ROOT / "data", ".", dirs_exist_ok=True)
    theirs = shell(f"set -e; RUN=subword-nmt; {script}").out
    assert len(theirs) > 1000
    assert shell(f"set -e; RUN=subword-tools; {script}").out == theirs
