"""Runs the shell scripts in cases/*.toml, each in a folder that holds the codes file C.

A case has `run` (the script), `out` (its exact output), `status`, `err` (a pattern for its standard
error) and `same` (true where subword-nmt gives this result too). A case with `refusal` must end
with status 1 or 2, and with a message that matches that pattern.

Every case runs on the native engine. Those in `ON_BOTH_ENGINES` run on the Python engine too, with
tiny blocks.
"""

import os
import re
import sys

import pytest
from support import ROOT

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

# Pipes with names, #! lines, a file c beside the file C, signals, and a file as standard output.
POSIX_ONLY = re.compile(r"-\w+ <\(|/dev/(?:std|fd|full)|stand-in|-o c\b|timeout |standard-output")
CASES = {
    f"{path.stem}.{name}": case
    for path in sorted((ROOT / "tests" / "cases").glob("*.toml"))
    for name, case in tomllib.loads(path.read_text("utf-8")).items()
}
# Between them, these take each kind of work through a command. None has a long input.
ON_BOTH_ENGINES = [
    "analysis.corpus-questions",
    "analysis.sweep",
    "batch.shards",
    "batch.columns",
    "batch.byte-fallback",
    "core.log-lines",
    "core.glossaries",
    "core.joint",
    "core.remove-dangling-marker",
    "files.crlf-and-lone-cr-keep-lines",
    "files.bad-byte-names-its-line",
    "files.compressed-files",
    "files.live-pipe-gets-its-answer",
    "files.failed-run-keeps-old-output",
    "ids.fairseq-data-set",
    "ids.raw-text-to-ids-and-back",
    "parallel.empty-pairs-go",
    "parallel.unequal-files",
    "parallel.alignments",
    "raw.case",
    "tokenizer.a-trained-model-in-one-file",
]


def each_case():
    """Return the name of each case, marked if it needs only one engine."""
    others = [name for name in CASES if name not in ON_BOTH_ENGINES]
    return ON_BOTH_ENGINES + [pytest.param(name, marks=pytest.mark.one_engine) for name in others]


def give_commands_tiny_blocks(monkeypatch):
    for path in ROOT / "tests", ROOT / "tests" / "tiny_site":
        monkeypatch.setenv("PYTHONPATH", str(path), prepend=os.pathsep)


@pytest.mark.one_engine
def test_commands_can_be_given_tiny_blocks(shell, monkeypatch):
    """Python goes on after a fault in sitecustomize, so nothing else would show one."""
    script = """python -c 'from subword_tools import Input, count_words
count_words(Input(["kami"] * 100, progress=print))' | wc -l"""
    assert int(shell(script).out) == 1
    give_commands_tiny_blocks(monkeypatch)
    assert int(shell(script).out) > 10


@pytest.mark.parametrize("name", each_case())
def test_case(name, shell, engine, monkeypatch):
    case = CASES[name]
    if engine == "python":
        give_commands_tiny_blocks(monkeypatch)
    if "BPE_COMMANDS" in os.environ and (needs := POSIX_ONLY.search(f"{name} {case['run']}")):
        pytest.skip(f"a program under Wine cannot take part in {needs[0]!r}")
    done = shell(case["run"], (1, 2) if "refusal" in case else case.get("status", 0))
    assert done.out == case.get("out", "")
    assert re.search(case.get("refusal") or case.get("err", ""), done.err)
    if case.get("status"):
        assert done.err.count("\n") == 1


class TestSubwordNmt:
    @pytest.fixture
    def engine(self):
        """None of ours runs here, so once is enough."""

    @pytest.mark.parametrize("name", [name for name in CASES if CASES[name].get("same")])
    def test_it_gives_the_same(self, name, shell, folder):
        (folder / "theirs").mkdir()
        for command in "learn-bpe", "apply-bpe", "get-vocab", "learn-joint-bpe-and-vocab":
            script = folder / "theirs" / command
            script.write_text(f'#!/bin/sh\nexec subword-nmt {command} "$@"\n')
            script.chmod(0o755)
        case = CASES[name]
        done = shell(f"PATH=$PWD/theirs:$PATH; {case['run']}", case.get("status", 0))
        assert done.out == case.get("out", "")
        assert re.search(case.get("err", ""), done.err)
