"""A drop-in replacement for the module `subword_nmt.learn_joint_bpe_and_vocab`."""

import sys
from argparse import Namespace
from contextlib import ExitStack
from functools import partial
from typing import Any

from subword_tools import cli, count_words, learn_jointly
from subword_tools.cli.options.what_to_learn import reporting_merges
from subword_tools.compat import _parsers
from subword_tools.files.writing.outputs import Output
from subword_tools.files.writing.overwriting import Needed, refuse_overwriting

__all__ = ["create_parser", "learn_joint_bpe_and_vocab"]


def learn_joint_bpe_and_vocab(args: Namespace) -> None:
    """Learn codes from all the inputs, and write a vocabulary for each.

    `args` holds the options, as parsed by the parser that `create_parser` returns.
    """
    if len(args.input) != len(args.vocab):
        raise ValueError("args.vocab needs as many files as args.input")
    inputs = [_name_or_file(file) for file in args.input]
    outputs = [_name_or_file(file) for file in [args.output, *args.vocab]]
    refuse_overwriting(outputs, [Needed(file, "an input") for file in inputs])
    workers = getattr(args, "num_workers", 1)
    texts = [count_words(file, workers=workers) for file in inputs]
    with reporting_merges(args.symbols, args.verbose) as on_merge:
        codes, pieces = learn_jointly(
            texts,
            args.symbols,
            separator=args.separator,
            workers=workers,
            min_frequency=args.min_frequency,
            total_symbols=args.total_symbols,
            on_merge=on_merge,
        )
    with ExitStack() as opened:
        # Write into the existing files instead of replacing them. The caller may still have one
        # open, and would not see a replacement through that handle.
        files = [
            output if hasattr(output, "write") else opened.enter_context(open(output, "wb"))
            for output in outputs
        ]
        for file, content in zip(files, [bytes(codes), *map(bytes, pieces)], strict=True):
            Output(file, opened).write(content)


def _name_or_file(file: Any) -> Any:
    """Return a file's name if it has one, and otherwise the file.

    subword-nmt opens each file again by its name, so its callers may pass files that are closed.
    """
    if file in (sys.stdin, sys.stdout):
        return file
    return getattr(file, "name", None) or file


create_parser = partial(_parsers.create_parser, "learn-joint-bpe-and-vocab")
main = cli.learn_joint_bpe_and_vocab

if __name__ == "__main__":
    main()
