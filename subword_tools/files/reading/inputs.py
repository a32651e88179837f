"""Tells apart the kinds of source that can be read: a path, an open file, lines or paths."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import KW_ONLY, dataclass, replace
from itertools import chain, islice
from typing import IO, Any, TypeAlias, TypeVar

from subword_tools.errors import BpeError, warn
from subword_tools.pickles import State, upgraded, versioned

Value = TypeVar("Value")
Path: TypeAlias = str | os.PathLike[str]


@dataclass(frozen=True)
class Input:
    """A file or some lines, with settings for reading them. It may stand wherever a path may.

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


Source: TypeAlias = Path | IO[bytes] | IO[str] | Iterable[Path] | Input


def as_input(source: Source) -> Input:
    """Return the source as an `Input`, with the default settings unless it has its own."""
    return source if isinstance(source, Input) else Input(source)


def name_of(source: object) -> str:
    """Return the name that messages give to an input or output: its path, or else `<text>`."""
    if isinstance(source, Input):
        return name_of(source.source)
    if isinstance(source, str | os.PathLike):
        return os.fspath(source)
    name = getattr(source, "name", None)
    return name if isinstance(name, str) else "<text>"


def path_of(source: object) -> str | None:
    """Return the path of a source or a destination, or None if it is not a single path."""
    given = source.source if isinstance(source, Input) else source
    return os.fspath(given) if isinstance(given, str | os.PathLike) else None


def each_file(files: Iterable[Value], argument: str) -> Iterator[Value]:
    """Iterate over an argument that takes several files.

    A single path is refused, because iterating over it would give its letters.
    """
    if is_file(files) or isinstance(files, Input | Mapping):
        raise TypeError(f"{argument} must be a list of files, not one path")
    return iter(files)


def listed(files: Iterable[Value], argument: str) -> list[Value]:
    """Return an argument that takes several files as a list. A single path is refused."""
    return list(each_file(files, argument))


def is_file(source: object) -> bool:
    """Return True for a path or an open file, and False for an iterable of lines or of paths."""
    return isinstance(source, str | os.PathLike) or hasattr(source, "read")


def listed_input(source: Source) -> Input:
    """Return an `Input` that holds one file, a list of paths, or an iterator of lines.

    This uses up an iterator such as `Path().glob("*.txt")`, so read the result, and not the source
    that was given. Of an iterator of lines, only the first is fetched now.
    """
    given = as_input(source)
    if is_file(given.source):
        return given
    items: Any = given.source
    refuse_table(items)
    is_iterable = isinstance(items, Iterable) or hasattr(items, "__getitem__")
    if isinstance(items, bytes) or not is_iterable:
        raise TypeError(f"a source is a path, an open file or lines, not {type(items).__name__}")
    if isinstance(items, list | tuple) and items and all(map(_names_a_file, items)):
        warn(
            f"{items[0]!r} names a file, but strings in a list are read as lines of text; "
            "give a list of Path objects to read the files"
        )
    rest = iter(items)
    first = list(islice(rest, 1))  # which decides between paths and lines
    if first and isinstance(first[0], os.PathLike):
        return replace(given, source=list(_of_type(os.PathLike, chain(first, rest))))
    return replace(given, source=_of_type(str, chain(first, rest)))


def files_of(source: Source) -> list[Input]:
    """Return an `Input` for each path, if the source is several paths, or else just one."""
    given = listed_input(source)
    if isinstance(given.source, list):
        return [replace(given, source=path) for path in given.source]
    return [given]


def visible_files(source: object) -> list[Any]:
    """Return the paths or the open file that a source names, without using up an iterator.

    So the list is empty for an iterator, and for what is no file, such as None or lines of text.
    """
    given = source.source if isinstance(source, Input) else source
    if is_file(given):
        return [given]
    if isinstance(given, Sequence | Set) and isinstance(next(iter(given), None), os.PathLike):
        return list(given)
    return []


def refuse_table(lines: object) -> None:
    """Refuse a mapping or a data frame in the place of lines. Looping over one gives its keys."""
    if isinstance(lines, Mapping) or getattr(lines, "ndim", 1) > 1:
        raise TypeError(
            f"expected lines of text, not a mapping or a table ({type(lines).__name__}); give one "
            "of its columns, or make a Vocabulary of counts"
        )


def one_line_each(source: Source) -> Input:
    """Return the same source, but make reading it fail at a string that holds several lines.

    This is for jobs that write one line for each string. An extra line would shift all the rest.
    """
    given = listed_input(source)
    if isinstance(given.source, Iterator) and not is_file(given.source):
        return replace(given, source=_single_lines(given.source))
    return given


def _single_lines(strings: Iterable[Any]) -> Iterator[str]:
    for row, string in enumerate(strings, 1):
        if "\n" in string.removesuffix("\n"):
            raise BpeError(f"row {row} is more than one line; replace its line ends by spaces")
        yield string


def _names_a_file(item: object) -> bool:
    return isinstance(item, str) and os.path.isfile(item)


def _of_type(kind: type, items: Iterable[object]) -> Iterator[Any]:
    """Yield the items, and raise TypeError at the first that is not of this kind."""
    for row, item in enumerate(items, 1):
        if not isinstance(item, kind):
            raise TypeError(f"row {row} is {type(item).__name__}, not {kind.__name__}")
        yield item


def is_descriptor(path: str) -> bool:
    """Return True if the path names a file that this process has open, such as `<(...)` gives."""
    return bool(re.fullmatch(r"/dev/std(?:in|out|err)|/(?:dev|proc/\w+)/fd/\d+", path))
