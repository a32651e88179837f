"""Stands for `subword_nmt.learn_joint_bpe_and_vocab`."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from typing import Any

from subword_tools import cli, count_words, learn_jointly
from subword_tools.cli.options.learning import Learning
from subword_tools.compat import _parsers
from subword_tools.files.outputs import open_outputs
from subword_tools.files.overwriting import refuse_overwriting

__all__ = ["create_parser", "learn_joint_bpe_and_vocab"]


def learn_joint_bpe_and_vocab(args: Namespace) -> None:
    """`args` is what the parser gives."""
    if len(args.input) != len(args.vocab):
        raise ValueError("args.vocab needs as many files as args.input")
    outputs = [_name(file) or file for file in [args.output, *args.vocab]]
    refuse_overwriting(outputs, [(_name(file) or file, "an input") for file in args.input])
    workers = getattr(args, "num_workers", 1)
    learning = Learning(args.symbols, args.min_frequency, args.total_symbols, args.verbose)
    texts = [count_words(_name(file) or file, workers=workers) for file in args.input]
    with learning.arguments() as arguments:
        codes, pieces = learn_jointly(texts, separator=args.separator, workers=workers, **arguments)
    with ExitStack() as opened:
        # Written in place: the caller's open file would not see a new one under its name.
        files = [
            opened.enter_context(open(name, "wb")) if (name := _name(file)) else file
            for file in [args.output, *args.vocab]
        ]
        with open_outputs(files) as writers:
            for write, content in zip(writers, [bytes(codes), *map(bytes, pieces)], strict=True):
                write(content)


def _name(file: Any) -> str | None:
    """subword-nmt opens each file again by its name, so callers' files may be closed."""
    return None if file in (sys.stdin, sys.stdout) else getattr(file, "name", None)


def create_parser(subparsers: Any = None) -> ArgumentParser:
    return _parsers.create_parser("learn-joint-bpe-and-vocab", subparsers)


main = cli.learn_joint_bpe_and_vocab

if __name__ == "__main__":
    main()
