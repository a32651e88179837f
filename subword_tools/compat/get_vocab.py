"""A drop-in replacement for the module `subword_nmt.get_vocab`."""

from __future__ import annotations

from argparse import ArgumentParser
from collections.abc import Iterable
from typing import IO, Any

from subword_tools import cli, count_words
from subword_tools.compat import _parsers

__all__ = ["create_parser", "get_vocab"]


def get_vocab(train_file: Iterable[str], vocab_file: IO[str]) -> None:
    """Count the words of a text, and write them as a count list, the most frequent first."""
    vocab_file.write(bytes(count_words(train_file)).decode())


def create_parser(subparsers: Any = None) -> ArgumentParser:
    """Return an argparse parser with the options of subword-nmt's `get-vocab`."""
    return _parsers.create_parser("get-vocab", subparsers)


main = cli.get_vocab

if __name__ == "__main__":
    main()
