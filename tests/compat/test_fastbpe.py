"""The stand-in for fastBPE, beside the real program."""

import subprocess
from pathlib import Path

import pytest
from support import CALLERS, PUBLIC

CODES, VOCABULARY = "$PUBLIC/codes/fastbpe_biogpt.codes", "$PUBLIC/vocab/fastbpe_biogpt.dict.txt"


@pytest.fixture(autouse=True)
def stand_in(shell):
    assert "fast applybpe" in shell("subword-tools stand-in --fastbpe f").out


@pytest.fixture
def real(shell):
    if not (CALLERS / "fast").exists():
        pytest.skip("fastBPE is not built; see .ci/install-callers")
    shell(r"tr -d '\r' < $PUBLIC/text/ntrex.en > text")
    return CALLERS / "fast"


@pytest.mark.one_engine
@pytest.mark.parametrize(
    "arguments",
    [
        f"applybpe_stream {CODES} < text",
        f"applybpe_stream {CODES} {VOCABULARY} <<< '  the  zyxomycin żal '",
        f"applybpe out single {CODES} {VOCABULARY}; cat out",
        "getvocab text single",
    ],
)
def test_the_program_gives_the_same(arguments, real, shell):
    shell("tr -s ' ' < text > single")
    assert shell(f"f/fast {arguments}").out == shell(f"{real} {arguments}").out


def test_each_reads_the_codes_of_the_other(real, shell):
    ours, theirs = (shell(f"{fast} learnbpe 40 text").out for fast in ("f/fast", real))
    assert ours == theirs  # no two of these pairs tie
    shell("f/fast learnbpe 3000 text > c")
    assert (
        shell("f/fast applybpe_stream c < text").out
        == shell(f"{real} applybpe_stream c < text").out
    )


def test_fairseqs_class_gives_the_real_output(real, shell, call):
    module, lines = call("fairseq_fastbpe", PUBLIC / "codes/fastbpe_biogpt.codes", path="f")
    assert module == "subword_tools.compat.fastbpe"
    assert lines == shell(f"{real} applybpe_stream {CODES} < text").out.split("\n")


def test_the_stream_answers_each_line():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen(["f/fast", "applybpe_stream", "C"], **pipes) as process:
        process.stdin.write(b"kamis\n")
        assert process.stdout.readline() == b"ka@@ m@@ i@@ s\n"


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("", 2, "Missing command"),
        ("learnbpe many C", 2, "not a valid integer"),
        ("applybpe C C C", 2, "is the codes"),
        ("getvocab C >> C", 2, "is an input"),
        ("applybpe o absent C", 1, "absent: No such file"),
    ],
)
def test_refusals(arguments, status, message, shell):
    before = Path("C").read_text()
    assert message in shell(f"f/fast {arguments}", status).err
    assert Path("C").read_text() == before
