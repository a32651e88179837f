"""Columns, protected strings and byte fallback, alone and together."""

import pytest


@pytest.mark.parametrize(
    ("script", "out"),
    [
        (r"printf 'a!\tkami!\r\n' | apply-bpe -c C --columns 2 --word-regex '\w+'", "a!\tkami\r\n"),
        (r"printf 'a\n!' | apply-bpe -c C --columns 1 --word-regex '\w+'", "a\n\n"),
        (r"printf 'a@@ b\tc@@\td@@ e\n' | remove-bpe --columns 2,3", "a@@ b\tc\tde\n"),
        (
            r"printf 'x\tab\n' | subword-tools trace -m 0 --columns 2 | tail -n 1",
            "CORPUS [2] : a|b\n",
        ),
        (
            r"printf '\xef\xbb\xbfam \r\n\r\n' > p; echo kami | apply-bpe -c C --protect p",
            "k@@ am@@ i\n",
        ),
    ],
)
def test_commands(script, out, shell):
    assert shell(script).out == out


@pytest.mark.parametrize(
    ("script", "status", "message"),
    [
        (r"printf 'a\tb\nc\n' | apply-bpe -c C --columns 2", 1, "<stdin>:2: column 2"),
        (r"printf 'a\tb\n\n' | get-vocab --columns 2", 1, "blank"),
        (r"printf 'a\tb\nc\td@@\n' | apply-bpe -c C -s @ --columns 1,2", 1, "<stdin>:2: a word"),
        (r"echo ab | apply-bpe -c C --columns 1 -s $'\t'", 1, "gain a tab"),
        ("echo '<0x09>' | remove-bpe --columns 1 --byte-fallback", 1, "gain a tab"),
        (r"printf 'a\tb\rc\td\r' | get-vocab --columns 2", 1, "CR alone"),
        ("get-vocab --columns 0", 2, "from 1"),
        ("get-vocab --columns 2-3", 2, "commas"),
        ("learn-bpe --dict-input --columns 1", 2, "a table"),
        ("echo New York > p; apply-bpe -c C --protect p", 1, "p:1: 'New York' holds a space"),
        (r"printf 'a\t12' > p; apply-bpe -c C --protect p", 1, "only one column"),
        (": > p; apply-bpe -c C --protect p", 1, "the file is empty"),
        ("apply-bpe -c C --byte-fallback", 2, "needs a vocabulary"),
        ("echo a > v; apply-bpe -c C --vocabulary v --byte-fallback -s ''", 2, "separator"),
    ],
)
def test_messages(script, status, message, shell):
    assert message in shell(script, status).err
