"""No option is dropped: lists add up, and one that would have no effect is refused."""

import pytest

pytestmark = pytest.mark.one_engine


@pytest.mark.parametrize(
    ("script", "out"),
    [
        ("echo kami > a; echo toru > b; get-vocab -i a -ib --inp=a", "kami 2\ntoru 1\n"),
        ("echo US UK | apply-bpe -c C --glossaries US --glossaries UK", "US UK\n"),
        ("echo kamis | apply-bpe -c C -cC -s+ --separator +", "ka+ m+ i+ s\n"),
        ("echo ab ab | learn-bpe -vs1 -v", "#version: 0.2\na b</w>\n"),
        ("echo kami | apply-bpe -c C --dropout 0 --seed 1", "kami\n"),
    ],
)
def test_what_loses_nothing(script, out, shell):
    assert shell(script).out == out


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("apply-bpe -c C --codes D", "--codes is given as both 'C' and 'D'"),
        ("apply-bpe -c C --protect p --protect=q", "join the files"),
        ("learn-bpe -s1 -vs2", "--symbols is given as both"),
        ("get-vocab -o a --out b", "--output is given as both"),
        ("remove-bpe --columns 1 --columns 2", "--columns is given as both"),
        ("apply-bpe -c C --seed 1", "--seed does nothing"),
        ("subword-tools encode -c C --seed 1", "--seed does nothing"),
    ],
)
def test_what_is_refused(script, message, shell):
    assert message in shell(script, status=2).err
