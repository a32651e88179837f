"""A source whose files are known before any of them is read."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from subword_tools.files.reading.inputs import (
    Input,
    Source,
    as_input,
    is_file,
    name_of,
    peek_for_paths,
)
from subword_tools.files.writing.overwriting import Needed, needed_files


class ListedSource:
    """A source with its files listed, so that outputs can be checked against them.

    Listing uses up an iterator such as `Path().glob("*.txt")`, so read `input` afterwards, and not
    the source that was given. An iterator of lines stays lazy: only its first line is fetched.
    """

    def __init__(self, source: Source) -> None:
        self.input = _with_paths_listed(as_input(source))
        self.name = name_of(self.input)

    def needed(self, replaceable: bool = False) -> list[Needed]:
        """Return the source's files, for `open_output` to check.

        With `replaceable`, a source that is a single file may be replaced by its own result.
        """
        files = needed_files(self.input, "an input")
        if replaceable and len(files) == 1:
            return [Needed(files[0].file, "the input", replaceable=True)]
        return files


def _with_paths_listed(given: Input) -> Input:
    """Return the input with any iterator of paths turned into a list."""
    if is_file(given.source) or isinstance(given.source, Sequence | Mapping):
        return given
    holds_paths, items = peek_for_paths(given.source)
    return replace(given, source=list(items) if holds_paths else items)
