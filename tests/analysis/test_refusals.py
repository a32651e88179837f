"""What the commands that report refuse."""

import pytest


@pytest.mark.one_engine
@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("stats", 1, "no words"),
        ("sweep -c C", 1, "no words"),
        ("trace", 1, "no words"),
        ("stats -i C --plot p.gif", 2, ".png or .svg"),
        ("stats -i C --list-oov x", 2, "needs --test"),
        ("stats -i C --vocabulary C", 2, "need --codes"),
        ("stats -i C --word-regex '('", 2, "no pattern"),
        ("stats -i C -s +", 2, "need --codes"),
        ("stats -i C --test /dev/null", 1, "/dev/null: no words"),
        ("stats -i C --word-regex Z", 1, "regex matches nothing"),
        ("stats -i C --word-regex ''", 2, "regex is empty"),
        ("trace -i C --word-end k", 1, "holds the marker"),
        ("explain -c C", 2, "WORD"),
        ("explain -c C ''", 2, "WORD is empty"),
    ],
)
def test_refusals(arguments, status, message, shell):
    assert message in shell(f"subword-tools {arguments}", status).err
