"""What can be read: a path, an open file, some lines, or several paths."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from itertools import chain, islice
from typing import IO, Any, TypeAlias, TypeVar

from subword_tools.errors import warn
from subword_tools.pickles import State, upgraded, versioned

Value = TypeVar("Value")
Path: TypeAlias = "str | os.PathLike[str]"
Source: TypeAlias = "Path | IO[bytes] | IO[str] | Iterable[Path] | Input"


@dataclass(frozen=True)
class Input:
    """A source, with how to read it. It may stand wherever a source may.

    `encoding` and `errors` go to Python's codec. `progress` is called with the size of each read,
    in bytes after decompression. In a text, only the tab-separated `columns` count, numbered from
    1, and each word is replaced by the matches of `word_regex`.
    """

    source: Path | IO[bytes] | IO[str] | Iterable[Path]
    _: KW_ONLY
    encoding: str = "utf-8"
    errors: str = "strict"
    progress: Callable[[int], object] | None = None
    word_regex: str | None = None
    columns: Collection[int] | None = None

    def __getstate__(self) -> State:
        return versioned(**vars(self))

    def __setstate__(self, state: State) -> None:
        vars(self).update(upgraded(state))


def as_input(source: Source) -> Input:
    return source if isinstance(source, Input) else Input(source)


def name_of(source: object) -> str:
    """What messages call a source or a destination."""
    if isinstance(source, Input):
        return name_of(source.source)
    if isinstance(source, str | os.PathLike):
        return os.fspath(source)
    name = getattr(source, "name", None)
    return name if isinstance(name, str) else "<text>"


def path_of(source: object) -> str | None:
    given = source.source if isinstance(source, Input) else source
    return os.fspath(given) if isinstance(given, str | os.PathLike) else None


def each_file(files: Iterable[Value], argument: str) -> Iterator[Value]:
    """For an argument that takes several files, where one path would be read as its letters."""
    if is_file(files) or isinstance(files, Input | Mapping):
        raise TypeError(f"{argument} must be a list of files, not one path")
    return iter(files)


def listed(files: Iterable[Value], argument: str) -> list[Value]:
    return list(each_file(files, argument))


def is_file(source: object) -> bool:
    """Whether it is a path or an open file, and not an iterable of lines or of paths."""
    return isinstance(source, str | os.PathLike) or hasattr(source, "read")


def files_of(source: Source) -> Iterator[Input]:
    """Each file of an iterable of `Path`s. Any other source is one file."""
    how = as_input(source)
    if is_file(how.source):
        yield how
        return
    several, items = peek_for_paths(how.source)
    if several:
        yield from (replace(how, source=path) for path in items)
    else:
        yield replace(how, source=items)


def peek_for_paths(given: Any) -> tuple[bool, Iterator[Any]]:
    """Whether an iterable holds paths rather than lines, and its items, each checked for that."""
    if isinstance(given, bytes) or not (
        isinstance(given, Iterable) or hasattr(given, "__getitem__")
    ):
        raise TypeError(f"a source is a path, an open file or lines, not {type(given).__name__}")
    if isinstance(given, list | tuple) and given and all(map(_names_a_file, given)):
        warn(
            f"{given[0]!r} names a file, but strings in a list are read as lines of text; "
            "give a list of Path objects to read the files"
        )
    rest = iter(given)
    first = list(islice(rest, 1))
    several = any(isinstance(item, os.PathLike) for item in first)
    return several, _of_type(os.PathLike if several else str, chain(first, rest))


def _names_a_file(item: object) -> bool:
    return isinstance(item, str) and os.path.isfile(item)


def _of_type(kind: type, items: Iterable[object]) -> Iterator[Any]:
    for row, item in enumerate(items, 1):
        if not isinstance(item, kind):
            raise TypeError(f"row {row} is {type(item).__name__}, not {kind.__name__}")
        yield item


def is_descriptor(path: str) -> bool:
    """Whether the path names a file that this process has open, such as `<(...)` gives."""
    return bool(re.fullmatch(r"/dev/std(?:in|out|err)|/(?:dev|proc/\w+)/fd/\d+", path))
