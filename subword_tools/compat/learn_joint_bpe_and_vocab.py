"""Stands for `subword_nmt.learn_joint_bpe_and_vocab`."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from typing import Any

from subword_tools import cli, count_words
from subword_tools.cli.learn import Learning
from subword_tools.compat import _parsers
from subword_tools.outputs import open_outputs

__all__ = ["create_parser", "learn_joint_bpe_and_vocab"]


def learn_joint_bpe_and_vocab(args: Namespace) -> None:
    """`args` is what the parser gives."""
    if len(args.input) != len(args.vocab):
        raise ValueError("args.vocab needs as many files as args.input")
    workers = getattr(args, "num_workers", 1)
    learning = Learning(args.symbols, args.min_frequency, args.total_symbols, args.verbose)
    with open_outputs([_by_name(file) for file in [args.output, *args.vocab]]) as writers:
        texts = [count_words(_by_name(file), workers=workers) for file in args.input]
        learning.learn_jointly(texts, args.separator, writers, workers)


def _by_name(file: Any) -> Any:
    """subword-nmt opens each file again by its name, so callers' files may be closed."""
    return file if file in (sys.stdin, sys.stdout) else getattr(file, "name", file)


def create_parser(subparsers: Any = None) -> ArgumentParser:
    return _parsers.create_parser("learn-joint-bpe-and-vocab", subparsers)


main = cli.learn_joint_bpe_and_vocab

if __name__ == "__main__":
    main()
