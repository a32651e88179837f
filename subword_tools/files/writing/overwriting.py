"""Refuses an output that would destroy a file which the same job reads or writes.

A job lists the files that it reads, as `Needed`, and gives the list to `open_output`, which makes
the check. A caller that knows of more files, as a command does, names them with `also_needing`.
"""

import os
import stat
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any, NamedTuple

from subword_tools.errors import ArgumentError
from subword_tools.files.reading.inputs import Input, is_descriptor, name_of, path_of, visible_files


class Needed(NamedTuple):
    """A file that a job reads, and that its outputs must therefore not overwrite."""

    file: Any  # a path or an open file
    role: str  # what a message calls it, such as "the codes"
    # If true, the job's first output may take this file's place, as in `-i text -o text`.
    replaceable: bool = False


_callers_files: ContextVar[Sequence[Needed]] = ContextVar("callers_files", default=())


@contextmanager
def also_needing(files: Sequence[Needed]) -> Iterator[None]:
    """Refuse any output that is opened in the `with` block and would overwrite one of these files.

    They take the place of the files that an enclosing `also_needing` named.
    """
    before = _callers_files.set(files)
    try:
        yield
    finally:
        _callers_files.reset(before)


def needed_files(source: object, role: str) -> list[Needed]:
    """Return each file of a source, as one that no output may replace. Messages call it `role`.

    Paths are made absolute, in case the working folder changes. The list is empty for what is no
    file, such as None or lines of text, and also for an iterator, which is not used up.
    """
    return [Needed(_with_absolute_path(file), role) for file in visible_files(source)]


def needed_inputs(sources: Sequence[Input], replaceable: bool = False) -> list[Needed]:
    """Return every file of the texts that a job reads.

    With `replaceable`, a job that reads only one file may replace it by its result.
    """
    files = [file for source in sources for file in needed_files(source, "an input")]
    if replaceable and len(sources) == len(files) == 1:
        return [Needed(files[0].file, "the input", replaceable=True)]
    return files


def refuse_overwriting(outputs: Iterable[Any], needed: Iterable[Needed]) -> None:
    """Raise ArgumentError if an output is the same file as one that is read, or another output.

    A file is recognised under any name and through any link. The first output may replace a file
    that is `replaceable`, unless that output is a stream: a file that is appended to while it is
    read would grow without end. If a file has several roles, the message names the last.
    """
    roles: dict[Hashable, str] = {}
    roles_of_irreplaceable: dict[Hashable, str] = {}
    for each in [*needed, *_callers_files.get()]:
        identity = _identity(each.file)
        roles[identity] = each.role
        if not each.replaceable:
            roles_of_irreplaceable[identity] = each.role

    earlier_outputs: dict[Hashable, Any] = {}
    for index, output in enumerate(outputs):
        identity = _identity(output)
        if identity is None:
            continue
        may_replace = index == 0 and not _is_stream(output)
        forbidden = roles_of_irreplaceable if may_replace else roles
        if identity in forbidden:
            raise ArgumentError(f"{_shown(output)} is {forbidden[identity]}; write to another file")
        earlier = earlier_outputs.get(identity)
        # Two streams may share a file, since neither replaces what the other wrote.
        if earlier is not None and not (_is_stream(earlier) and _is_stream(output)):
            raise ArgumentError(
                f"two outputs name the same file: {_shown(earlier)} and {_shown(output)}"
            )
        earlier_outputs[identity] = output


def _with_absolute_path(file: object) -> object:
    """Return the absolute form of a path, or an open file as it is."""
    path = path_of(file)
    if path is None:
        return file
    with suppress(FileNotFoundError):  # the working folder was deleted
        # `abspath` would shorten `link/../a` to `a`, which may be another file.
        path = os.path.join(os.getcwd(), path)
    return path


def _is_stream(destination: object) -> bool:
    """Return True if the destination is written directly, and not replaced by a new file."""
    path = path_of(destination)
    return path is None or is_descriptor(path)


def _identity(file: Any) -> Hashable | None:
    """Return a value that is the same for all the names of one file.

    It is None for what cannot be destroyed, such as a pipe.
    """
    path = path_of(file)
    try:
        status = os.fstat(file.fileno()) if path is None else os.stat(path)
    except FileNotFoundError:
        return os.path.normcase(os.path.realpath(path)) if path else None
    except (OSError, AttributeError, ValueError):  # opening it will report this, if it matters
        return None
    if not stat.S_ISREG(status.st_mode):
        return None
    return status.st_dev, status.st_ino


def _shown(output: object) -> str:
    """Return what a message calls an output."""
    name = name_of(output)
    return "standard output" if name == "<stdout>" else name
