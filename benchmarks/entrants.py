"""Defines an entrant, which is one tool's command for one job, and ways to make one."""

from pathlib import Path
from typing import NamedTuple

OURS = "subword-tools"


class Entrant(NamedTuple):
    """A shell command to time, and how to check its output.

    The command runs in the folder of the corpora, and its standard output goes to a file. In it,
    `$PEER NAME ARGUMENT...` calls the function NAME of peers.py.
    """

    name: str
    command: str
    # The peer that must be installed first, as a key of `install.SCRIPTS`.
    needs: str | None = None
    # If true, the command runs only with --slow, and only once.
    slow: bool = False
    # If true, the command runs only once, even if it does not need --slow.
    once: bool = False
    # If true, this command of ours stands in for a peer, in a job that no peer does.
    is_yardstick: bool = False
    # An input that the command reads without naming it.
    also_reads: str = ""
    # The file that the output must equal. "previous" means the output of the entrant before it.
    same_as: str | None = None
    # How its job differs from ours, for the last column of the report.
    differs: str = ""
    # An untimed command whose output is checked instead. It finds the timed output in `written`.
    result: str = ""
    # The file that `result` tries to restore. The report gives the share of lines that match.
    restores: str = ""
    # If true, the command prints the seconds to report, and the whole process's time is ignored.
    times_itself: bool = False
    # If true, the command runs subword-tools, so --against repeats it with earlier builds.
    is_ours: bool = False
    # The folder of the earlier build that runs the command, if the installed version does not.
    build: Path | None = None

    @property
    def is_rival(self) -> bool:
        """Whether the summary compares our time with this entrant's."""
        if self.is_ours:
            return self.is_yardstick and not self.build
        return self.needs is not None


def ours(command: str, same_as: str | None, name: str = OURS, result: str = "") -> Entrant:
    """Return an entrant that runs subword-tools with its native engine."""
    return Entrant(name, command, same_as=same_as, result=result, is_ours=True)


def python_engine(command: str, same_as: str) -> Entrant:
    """Return an entrant that runs subword-tools with its Python engine."""
    command = f"SUBWORD_TOOLS_ENGINE=python {command}"
    return Entrant("Python engine", command, slow=True, same_as=same_as, is_ours=True)


def nmt(command: str, same_as: str | None, slow: bool = True) -> Entrant:
    """Return an entrant that runs subword-nmt."""
    return Entrant("subword-nmt", command, needs="subword-nmt", slow=slow, same_as=same_as)


def on_two_cores(command: str) -> str:
    """Turn one of our commands into the same command of subword-nmt, with two workers.

    It runs the module, because the `subword-nmt` command ignores --num-workers.
    """
    name, options = command.split(" ", 1)
    return f"python -m subword_nmt.{name.replace('-', '_')} --num-workers 2 {options}"


def peer(name: str, command: str, differs: str = "", slow: bool = True) -> Entrant:
    """Return an entrant that runs another tool, whose output is not compared with ours."""
    return Entrant(name, command, needs=name, slow=slow, differs=differs)
