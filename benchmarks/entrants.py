"""An entrant is one tool's command for one job."""

from typing import NamedTuple

OURS = "subword-tools"


class Entrant(NamedTuple):
    """A shell line, run in the folder of the corpora. Its standard output goes to a file.

    `$PEER` runs a function of peers.py.
    """

    name: str
    command: str
    needs: str | None = None  # the peer to install
    slow: bool = False  # run only on request, and once
    same_as: str | None = None  # the file, or "previous" entrant, that its output must equal
    differs: str = ""  # how its job differs from ours
    result: str = ""  # an untimed command that prints what to compare; `written` is the output
    restores: str = ""  # the file whose lines `result` tries to restore; the share is reported
    times_itself: bool = False  # it prints the seconds that count


def ours(command: str, same_as: str | None, name: str = OURS, result: str = "") -> Entrant:
    return Entrant(name, command, same_as=same_as, result=result)


def python_engine(command: str, same_as: str) -> Entrant:
    return Entrant("Python engine", f"SUBWORD_TOOLS_ENGINE=python {command}", None, True, same_as)


def nmt(command: str, same_as: str | None, slow: bool = True) -> Entrant:
    return Entrant("subword-nmt", command, "subword-nmt", slow, same_as)


def on_two_cores(command: str) -> str:
    """The `subword-nmt` command ignores --num-workers. Its modules heed it."""
    name, options = command.split(" ", 1)
    return f"python -m subword_nmt.{name.replace('-', '_')} --num-workers 2 {options}"


def peer(name: str, command: str, differs: str, slow: bool = True) -> Entrant:
    return Entrant(name, command, name, slow, None, differs)
