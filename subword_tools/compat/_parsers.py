"""subword-nmt's argparse parsers, built from our click commands so that their options match."""

from __future__ import annotations

import argparse
import sys
from functools import partial
from typing import IO, Any

import click

from subword_tools.cli.group import load
from subword_tools.cli.parser import Option

_WRITTEN = ("output", "write_vocabulary")


def create_parser(name: str, subparsers: Any) -> argparse.ArgumentParser:
    """Return a parser with those options of the command `name` that subword-nmt has too.

    If `subparsers` is given, the parser is added to it as a subcommand.
    """
    command = load(name)
    summary = command.get_short_help_str(200)
    parser: argparse.ArgumentParser
    if subparsers:
        parser = subparsers.add_parser(name, description=summary)
    else:
        parser = argparse.ArgumentParser(description=summary)
    for option in command.params:
        if isinstance(option, Option) and _is_in_subword_nmt(name, option):
            parser.add_argument(*reversed(option.opts), help=option.help, **_settings(name, option))
    return parser


def _is_in_subword_nmt(command: str, option: Option) -> bool:
    if command == "get-vocab" and option.name == "num_workers":
        return False  # only its other commands have this option
    return option.inherited


def _settings(command: str, option: Option) -> dict[str, Any]:
    """Return the arguments of `add_argument` that make an option behave as in subword-nmt."""
    if option.is_flag:
        return {"action": "store_true"}
    joint = command == "learn-joint-bpe-and-vocab"
    settings: dict[str, Any] = {"required": option.required, "type": str}
    if isinstance(option.default, int | float | str):
        settings["default"] = 1 if option.name == "num_workers" else option.default
    if option.multiple and (joint or option.name != "input"):  # other commands read one input
        settings["nargs"] = "+"

    if isinstance(option.type, click.types.IntParamType):
        settings["type"] = int
    elif isinstance(option.type, click.types.FloatParamType):
        settings["type"] = float
    elif (option.metavar or "").startswith("FILE"):
        mode = "w" if option.name in _WRITTEN else "r"
        settings["type"] = partial(_open, mode=mode)
        if joint:
            settings.update(required=True, default=None)
        elif option.name in ("input", "output"):
            settings["default"] = _open("-", mode)
    if option.name == "write_vocabulary":
        settings["dest"] = "vocab"
    return settings


def _open(path: str, mode: str) -> IO[str]:
    """Open an option's file as UTF-8, whatever the locale. `-` is a standard stream."""
    if path == "-":
        return sys.stdin if mode == "r" else sys.stdout
    try:
        return open(path, mode, encoding="utf-8", newline="\n")
    except OSError as error:
        raise argparse.ArgumentTypeError(f"{path}: {error.strerror}") from None
