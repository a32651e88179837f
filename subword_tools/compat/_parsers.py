"""Builds the argparse parsers that subword-nmt offers, with the flags and help of our commands."""

import argparse
import sys
from functools import partial
from typing import IO, Any

from subword_tools.cli.group import load
from subword_tools.cli.parser import Option


def create_parser(name: str, subparsers: Any = None) -> argparse.ArgumentParser:
    """Return a parser with those options of the command `name` that subword-nmt has too.

    If `subparsers` is given, the parser is added to it as a subcommand.
    """
    command = load(name)
    summary = command.get_short_help_str(200)
    parser = argparse.ArgumentParser(description=summary)
    if subparsers:
        parser = subparsers.add_parser(name, description=summary)
    settings = _settings(name)
    for option in command.params:
        if isinstance(option, Option) and option.name in settings:
            parser.add_argument(*reversed(option.opts), help=option.help, **settings[option.name])
    return parser


def _settings(command: str) -> dict[str, dict[str, Any]]:
    """Return the options that a command has in subword-nmt, with argparse's settings for each."""
    read = partial(_open, mode="r")
    write = partial(_open, mode="w")
    streams: dict[str, dict[str, Any]] = {
        "input": {"type": read, "default": sys.stdin},
        "output": {"type": write, "default": sys.stdout},
    }
    separator = {"type": str, "default": "@@"}
    workers = {"type": int, "default": 1}
    learning: dict[str, dict[str, Any]] = {
        "symbols": {"type": int, "default": 10000},
        "min_frequency": {"type": int, "default": 2},
        "total_symbols": {"action": "store_true"},
        "verbose": {"action": "store_true"},
        "num_workers": workers,
    }
    by_command: dict[str, dict[str, dict[str, Any]]] = {
        "get-vocab": streams,
        "learn-bpe": {**streams, **learning, "dict_input": {"action": "store_true"}},
        "learn-joint-bpe-and-vocab": {
            **learning,
            "input": {"type": read, "required": True, "nargs": "+"},
            "output": {"type": write, "required": True},
            "write_vocabulary": {"type": write, "required": True, "nargs": "+", "dest": "vocab"},
            "separator": separator,
        },
        "apply-bpe": {
            **streams,
            "codes": {"type": read, "required": True},
            "merges": {"type": int, "default": -1},
            "separator": separator,
            "vocabulary": {"type": read},
            "vocabulary_threshold": {"type": int},
            "glossaries": {"type": str, "nargs": "+"},
            "dropout": {"type": float, "default": 0.0},
            "seed": {"type": int},
            "num_workers": workers,
        },
    }
    return by_command[command]


def _open(path: str, mode: str) -> IO[str]:
    """Open an option's file as UTF-8, whatever the locale. `-` is a standard stream."""
    if path == "-":
        return sys.stdin if mode == "r" else sys.stdout
    try:
        return open(path, mode, encoding="utf-8", newline="\n")
    except OSError as error:
        raise argparse.ArgumentTypeError(f"{path}: {error.strerror}") from None
