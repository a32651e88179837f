"""What can be read only once serves only one input."""

import pytest

pytestmark = [pytest.mark.one_engine, pytest.mark.posix("names for descriptors")]


@pytest.mark.parametrize(
    "script",
    [
        "cat C | apply-bpe -c /dev/stdin",
        "apply-bpe -c - -i /dev/fd/0 < C",
        "cat C | apply-bpe -c /dev/fd/3 3<&0",
        "mkfifo p; ln -s p link; exec 3<>p; timeout 20 get-vocab -i p link",
    ],
)
def test_one_stream_under_two_names_is_refused(script, shell):
    assert "can serve only one input" in shell(script, status=2).err


def test_different_pipes_and_a_repeated_file_are_read(shell):
    script = "echo a > f; echo a | get-vocab -i /dev/stdin <(echo a) <(echo a) f f"
    assert shell(script).out == "a 5\n"
