"""One set of codes for several texts."""

from pathlib import Path

import pytest
from support import SAMPLES

import subword_tools
from subword_tools import learn


def test_joint_learning(shell):
    inputs = " ".join(SAMPLES)
    shell(f"learn-joint-bpe-and-vocab -i {inputs} -s 90 --temperature 3 -o c --write-vocab a b")
    codes, pieces = subword_tools.learn_jointly(SAMPLES, 90, temperature=3)
    assert [*map(bytes, [codes, *pieces])] == [Path(name).read_bytes() for name in "cab"]
    assert codes == learn(subword_tools.weigh(subword_tools.count_each(SAMPLES), 3), 90)


def test_both_learners_weigh_raw_text_by_its_words_and_not_its_gaps(shell):
    Path("indented").write_text("  ab  \n" * 10)
    Path("flush").write_text("cd\n" * 20)
    options = "-i indented flush --raw --temperature 5 -s 2 -v"
    alone = shell(f"learn-bpe {options}").err
    jointly = shell(f"learn-joint-bpe-and-vocab {options} --write-vocabulary a b").err
    assert jointly == alone
    assert "cd</w> (frequency 16)" in alone


@pytest.mark.one_engine
@pytest.mark.parametrize("option", ["glossaries", "protect"])
def test_options_reach_both_the_codes_and_the_pieces(option):
    old = subword_tools.Codes([("q", "r")])
    codes, (pieces,) = subword_tools.learn_jointly(
        [{"xyzab": 2}], 1, separator="+", continue_from=old, **{option: iter(["xyz"])}
    )
    assert list(codes) == [("q", "r"), ("a", "b</w>")]
    assert pieces == {"xyz+": 2, "ab": 2}
