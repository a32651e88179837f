"""Refuses an output that would destroy a file which the same job reads or writes."""

from __future__ import annotations

import os
import stat
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from subword_tools.errors import ArgumentError
from subword_tools.files.inputs import as_input, is_descriptor, name_of, path_of

Needed = tuple[Any, str]  # a file that is read, and what it is, such as "the codes"


def refuse_overwriting(outputs: Iterable[Any], needed: Iterable[Needed]) -> None:
    """No output may be a needed file or another output, under any name or through any link."""
    roles = {_identity(file): role for file, role in needed}
    written: dict[Hashable, Any] = {}
    for output in outputs:
        if (identity := _identity(output)) is None:
            continue
        if identity in roles:
            raise ArgumentError(f"{_shown(output)} is {roles[identity]}; write to another file")
        # Streams take turns, so several outputs may share one.
        if identity in written and not (is_stream(output) and is_stream(written[identity])):
            raise ArgumentError(
                f"two outputs name the same file: {_shown(written[identity])} and {_shown(output)}"
            )
        written[identity] = output


def refuse_reading_own_output(source: Any, destination: Any) -> None:
    """A single input may be replaced by its result. Appended to, it would grow without end."""
    given = as_input(source).source
    if isinstance(given, Sequence) and len(given) > 1 and isinstance(given[0], os.PathLike):
        refuse_overwriting([destination], [(path, "an input") for path in given])
    elif is_stream(destination):
        refuse_overwriting([destination], [(given, "the input")])


def is_stream(destination: object) -> bool:
    """Whether it is written as it is. Otherwise a new file takes its name at the end."""
    path = path_of(destination)
    return path is None or is_descriptor(path)


def _identity(file: Any) -> Hashable | None:
    """The same for all names of one file. None for what cannot be destroyed, such as a pipe."""
    path = path_of(file)
    try:
        status = os.fstat(file.fileno()) if path is None else os.stat(path)
    except FileNotFoundError:
        return os.path.normcase(os.path.realpath(path)) if path else None
    except (OSError, AttributeError, ValueError):  # opening it will report this, if it matters
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def _shown(output: object) -> str:
    return "standard output" if name_of(output) == "<stdout>" else name_of(output)
