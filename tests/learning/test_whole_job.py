"""The three commands from raw parallel text to a data set, read by the real fairseq."""

import pytest
from support import SAMPLES


@pytest.mark.one_engine
def test_fairseq_reads_what_the_three_commands_wrote(shell, call):
    pieces = shell(
        f"""set -e; subword-tools clean -i {" ".join(SAMPLES)} --output-dir kept
        subword-tools learn-tokenizer -i kept/* --size 600 -o model.json
        subword-tools encode -c model.json -i kept/* --format fairseq --output-dir bin
        subword-tools export -c model.json --format fairseq -o d
        apply-bpe -c model.json -i kept/sample.pl"""
    ).out
    assert call("fairseq_reads", "bin/sample.pl") == [f"{x} </s>" for x in pieces.splitlines()]
