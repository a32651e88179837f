"""Checks a command's outputs against the files that its other options name.

The library makes the same check when it opens an output. A command makes it first, so that it
fails before any long work, and because only the command knows where loaded codes came from.
"""

import sys
from collections.abc import Collection, Iterable
from typing import Any

import click

from subword_tools.files.overwriting import Needed, refuse_overwriting

# The options that name files. A test checks that each such option is in READ or in WRITTEN.
READ = {
    "input": "an input",
    "codes": "the codes",
    "continue_from": "the codes",
    "vocabulary": "the vocabulary",
    "ids": "the table of ids",
    "protect": "the list of protected strings",
    "test": "a test set",
    "exclude": "a test set",
    "along": "an input",
    "pieces": "an input",
    "tags": "an input",
    "alignments": "an input",
}
WRITTEN = ("output", "write_vocabulary", "list_oov", "plot", "kept_lines")  # -o comes first


def check_outputs(values: dict[str, Any]) -> None:
    """Raise an error if an output would overwrite a file that the command needs.

    `values` holds the value of each of the command's options.
    """
    if values.get("output_dir"):
        return  # the command works out the names, and calls `check_derived_outputs`
    outputs = []
    for name in WRITTEN:
        outputs += _files(values.get(name), sys.stdout)
    refuse_overwriting(outputs, _needed(values, _replaceable_options(values)))


def check_derived_outputs(outputs: Iterable[str]) -> None:
    """Raise an error if one of these outputs would overwrite a file that the command reads.

    This is for names that the command works out itself, such as those in --output-dir.
    """
    needed = _needed(click.get_current_context().params)
    # Reversed, so that the error says "an input" for a file that another option also names.
    refuse_overwriting(outputs, reversed(needed))


def _replaceable_options(values: dict[str, Any]) -> list[str]:
    """Return the options whose file -o may replace: a single input, and codes that are extended."""
    if values.get("output") is None:
        return []
    if len(values.get("input", ())) == 1:
        return ["continue_from", "input"]
    return ["continue_from"]


def _needed(values: dict[str, Any], replaceable: Collection[str] = ()) -> list[Needed]:
    """Return every file that the command reads."""
    needed = []
    for name, role in READ.items():
        for file in _files(values.get(name), sys.stdin):
            needed.append(Needed(file, role, replaceable=name in replaceable))
    return needed


def _files(value: str | tuple[str, ...] | None, standard_stream: object) -> list[Any]:
    """Return the files that an option's value names, with the standard stream in place of `-`."""
    if value is None:
        return []
    paths = [value] if isinstance(value, str) else value
    return [standard_stream if path == "-" else path for path in paths]
