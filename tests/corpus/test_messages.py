"""The errors of `clean` and `carry`."""

import pytest


@pytest.mark.one_engine
@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("clean -i p t", 2, "--output-dir"),
        ("clean -i p --along t", 2, "--output-dir"),
        ("clean -i p t --output-dir .", 2, "is an input"),
        ("clean -i p t --output-dir o --kept-lines t", 2, "is an input"),
        ("clean -i p t --output-dir o --kept-lines o/p", 2, "same file"),
        ("clean -i p --exclude t -o t", 2, "is a test set"),
        ("clean -i p --kept-lines -", 2, "name a file"),
        ("clean -i p --max-ratio 0.5", 2, "--max-ratio must be at least 1"),
        ("clean -i p --max-ratio 2", 2, "--max-ratio needs two sides"),
        ("clean -i p -c C", 2, "only to measure lengths"),
        ("clean -i p --min-length 3 --max-length 2", 2, "--min-length must be"),
        ("clean -i p --protect t", 2, "need --codes"),
        ("carry --pieces p", 2, "give one of --tags, --positions and --alignments"),
        ("carry --pieces p --alignments t", 2, "two files"),
        ("carry --pieces p --positions --to words", 2, "for --alignments"),
        ("carry --pieces p --tags t -o t", 2, "is an input"),
        ("carry --pieces p --tags C", 1, "p has 1, C has 7"),
        ("carry --pieces p --tags t", 1, "t:1: 1 tags for 2 words"),
        ("carry --pieces p --positions --inline @", 1, "choose another --inline"),
        ("carry --pieces p p --alignments t", 1, "t:1: the link 0-2 is out of range"),
        ("carry --pieces p p --alignments p", 1, "p:1: 'a@@' is no link"),
        ("carry --pieces <(echo a @@,) --positions", 1, "use --raw"),
    ],
)
def test_messages(arguments, status, message, shell):
    done = shell(f"echo a@@ b c > p; echo 0-2 > t; subword-tools {arguments}", status)
    assert message in done.err
    assert not (status and done.out)
