"""Help, parsing, progress bars and tables: what all commands have in common."""

import os
import subprocess
from contextlib import suppress

import pytest

from subword_tools.cli import group
from subword_tools.cli.tables import table

SCRIPTS = ["learn-bpe", "apply-bpe", "get-vocab", "learn-joint-bpe-and-vocab", "remove-bpe"]


@pytest.mark.parametrize("name", group.subword_tools.list_commands(None))
@pytest.mark.one_engine
def test_help_has_an_example(name, shell):
    assert name in shell(f"subword-tools {name} -h").out.partition("Example:")[2]


@pytest.mark.parametrize("name", [*SCRIPTS, "subword-tools", "python -m subword_tools"])
def test_version_names_the_engine(name, shell, engine):
    assert f"({engine} engine)" in shell(f"{name} --version").out


@pytest.mark.parametrize(
    ("arguments", "out"),
    [
        ("--c C", "kami to@@ r@@ u@@ s"),  # not --codes-version
        ("--cod=C --n 0 --i - --o -", "kami to@@ r@@ u@@ s"),
        ("-cC -m1 -s=+", "ka+ m+ i t+ o+ r+ u+ s"),
        ("-c C --separator=--", "kami to-- r-- u-- s"),
        ("-c C --separator ' -'", "kami to - r - u - s"),
        ("--g -1 us -c C", "kami to@@ r@@ us"),
    ],
)
@pytest.mark.one_engine
def test_habits_of_argparse(arguments, out, shell):
    assert shell(f"echo kami torus | apply-bpe {arguments}").out == out + "\n"


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("subword-tools", "command"),
        ("subword-tools nothing", "nothing"),
        ("apply-bpe", "--codes"),
        ("apply-bpe -c", "needs a value"),
        ("apply-bpe -c C --vocab v", "--vocabulary or --vocabulary-threshold"),
        ("apply-bpe -c C --nothing", "--nothing"),
        ("apply-bpe -c C extra", "extra"),
        ("apply-bpe -c C --glossaries", "needs a value"),
        ("apply-bpe -c C --glossaries '('", "glossary"),
        ("apply-bpe -c C --dropout nan", "dropout"),
        ("apply-bpe -c C -s $'\\n'", "add lines"),
        ("apply-bpe -c C -s $'\\xff'", "--separator"),
        ("echo a > f; remove-bpe < f >> f", "standard output is an input"),
        ("apply-bpe -c -", "standard input"),
        ("get-vocab --encoding nothing", "nothing"),
        ("get-vocab --encoding base64", "base64"),
        ("learn-bpe -s many", "many"),
        ("remove-bpe -s ''", "empty"),
        ("learn-joint-bpe-and-vocab -i C C -o c --write-vocabulary v", "as many"),
        ("learn-joint-bpe-and-vocab -i C C -o c --write-vocabulary v ./v", "same file"),
    ],
)
@pytest.mark.one_engine
def test_wrong_usage_is_one_line(script, message, shell):
    done = shell(script, status=2)
    assert (done.out, done.err.count("\n")) == ("", 1)
    assert message in done.err


def test_arguments_are_utf8_in_any_locale(shell):
    ascii_only = "LC_ALL=C PYTHONUTF8=0 PYTHONCOERCECLOCALE=0"
    done = shell(f"echo każó | {ascii_only} apply-bpe -c C -s ￭ --glossaries żó")
    assert done.out == "k￭ a￭ żó\n"


@pytest.mark.one_engine
def test_threshold_without_a_vocabulary_is_refused(shell):
    assert "needs --vocabulary" in shell("apply-bpe -c C --vocabulary-threshold 5", 2).err


@pytest.mark.parametrize(
    ("command", "bars"),
    [("learn-bpe -i C -s 1", ["reading", "merging"]), ("apply-bpe -c C -i C", ["segmenting"])],
)
def test_bars_only_on_a_terminal(command, bars, shell):
    assert shell(command).err == ""
    screen, terminal = os.openpty()
    subprocess.run(["stty", "rows", "24", "cols", "80"], stdin=terminal, check=True)
    subprocess.run(command.split(), stdout=subprocess.DEVNULL, stderr=terminal, check=True)
    os.close(terminal)
    shown = b""
    with suppress(OSError):
        while chunk := os.read(screen, 4096):
            shown += chunk
    os.close(screen)
    assert [bar for bar in bars if bar.encode() in shown] == bars


@pytest.mark.one_engine
def test_without_the_native_engine(shell):
    hidden = (
        "import sys; sys.modules['subword_tools.engine._native'] = None;"
        "from subword_tools.cli import main; main()"
    )
    script = f'echo kami | SUBWORD_TOOLS_ENGINE=%s python -c "{hidden}" apply-bpe -c C'
    fallen_back = shell(script % "")
    assert (fallen_back.out, fallen_back.err.count("Python engine")) == ("kami\n", 1)
    assert "not built" in shell(script % "native", status=1).err
    assert "native or python" in shell(script % "fast", status=1).err


def test_a_short_run_imports_nothing_slow(shell):
    imported = shell("echo kami | python -X importtime -m subword_tools apply-bpe -c C").err.split()
    assert "click" in imported
    assert not {"tqdm", "regex", "xopen", "concurrent.futures", "json"} & set(imported)


@pytest.mark.parametrize(
    ("script", "status", "message"),
    [
        ("apply-bpe -c C in.txt", 2, "write -i in.txt"),
        ("apply-bpe -c C -s 32000", 2, "use -m"),
        (
            "remove-bpe -i C --output-dir o; remove-bpe -i C --output-dir o --skip-existing",
            0,
            "1 of 1",
        ),
    ],
)
@pytest.mark.one_engine
def test_a_likely_slip_is_pointed_out(script, status, message, shell):
    assert message in shell(script, status).err


@pytest.mark.posix("pseudo-terminals")
@pytest.mark.one_engine
def test_a_command_says_that_it_waits_on_a_terminal(folder):
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"kami\n\x04")
    done = subprocess.run(["apply-bpe", "-c", "C"], stdin=terminal, capture_output=True)
    assert (done.stdout, b"Ctrl-D" in done.stderr) == (b"kami\n", True)


@pytest.mark.one_engine
def test_no_summary_is_cut_short(shell):
    assert "..." not in shell("subword-tools --help").out.partition("Learn:")[2]


@pytest.mark.one_engine
def test_tables_line_up_and_escape():
    assert table([["山", "1"], ["e\u0301\x1b", "2"]], "<>") == "山     1\ne\u0301\\x1b  2\n"


@pytest.mark.parametrize("command", ["stats", "trace", r"explain -c C $'a\033b'"])
@pytest.mark.one_engine
def test_reports_pass_no_control_character_to_the_terminal(command, shell):
    shown = shell(rf"subword-tools {command} <<< $'a\033b a\033b'").out
    assert "\x1b" not in shown
    assert r"\x1b" in shown
