"""A drop-in replacement for the module `subword_nmt.get_vocab`."""

from collections.abc import Iterable
from functools import partial
from typing import IO

from subword_tools import cli, count_words
from subword_tools.compat import _parsers

__all__ = ["create_parser", "get_vocab"]


def get_vocab(train_file: Iterable[str], vocab_file: IO[str]) -> None:
    """Count the words of a text, and write them as `word count` lines, the most frequent first."""
    vocab_file.write(bytes(count_words(train_file)).decode())


create_parser = partial(_parsers.create_parser, "get-vocab")
main = cli.get_vocab

if __name__ == "__main__":
    main()
