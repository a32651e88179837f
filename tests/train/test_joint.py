"""One set of codes for several texts."""

from pathlib import Path

from support import SAMPLES

import subword_tools
from subword_tools import learn


def test_joint_learning(shell):
    inputs = " ".join(SAMPLES)
    shell(f"learn-joint-bpe-and-vocab -i {inputs} -s 90 --temperature 3 -o c --write-vocab a b")
    codes, pieces = subword_tools.learn_jointly(SAMPLES, 90, temperature=3)
    assert [*map(bytes, [codes, *pieces])] == [Path(name).read_bytes() for name in "cab"]
    assert codes == learn(subword_tools.weigh(subword_tools.count_each(SAMPLES), 3), 90)
