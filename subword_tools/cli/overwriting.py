"""Checks a command's outputs against the files that its other options name, before any work."""

import sys
from collections.abc import Iterable, Iterator
from typing import Any

import click

from subword_tools.files.overwriting import Needed, is_stream, refuse_overwriting

# By the name of the option. A test checks that each option that names a file is in one of these.
READ = {
    "input": "an input",
    "codes": "the codes",
    "continue_from": "the codes",
    "vocabulary": "the vocabulary",
    "ids": "the table of ids",
    "protect": "the list of protected strings",
    "test": "a test set",
    "exclude": "a test set",
    **dict.fromkeys(["along", "pieces", "tags", "alignments"], "an input"),
}
WRITTEN = ("output", "write_vocabulary", "list_oov", "plot", "kept_lines")


def check_outputs(values: dict[str, Any]) -> None:
    """`values` are those of all the command's options."""
    if values.get("output_dir"):
        return  # see check_batch
    outputs = [file for name in WRITTEN for file in _files(values.get(name), sys.stdout)]
    # -o may replace a single input or the codes that learning continues. No other output may.
    replaceable = ["continue_from", *(["input"] if len(values.get("input", ())) == 1 else [])]
    main = _files(values.get("output"), sys.stdout)
    if main and not is_stream(main[0]):
        refuse_overwriting(outputs[1:], _needed(values, replaceable))
        refuse_overwriting(outputs, _needed(values, [n for n in READ if n not in replaceable]))
    else:
        refuse_overwriting(outputs, _needed(values, READ))


def check_batch(outputs: Iterable[str]) -> None:
    refuse_overwriting(outputs, _needed(click.get_current_context().params, READ))


def _needed(values: dict[str, Any], names: Iterable[str]) -> Iterator[Needed]:
    return ((file, READ[name]) for name in names for file in _files(values.get(name), sys.stdin))


def _files(value: str | tuple[str, ...] | None, standard: object) -> list[Any]:
    paths = [value] if isinstance(value, str) else value or []
    return [standard if path == "-" else path for path in paths]
