"""A drop-in replacement for the module `subword_nmt.learn_bpe`."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from typing import IO

from subword_tools import cli, count_words, learn
from subword_tools.cli.options.what_to_learn import reporting_merges
from subword_tools.compat import _parsers

__all__ = ["create_parser", "get_vocabulary", "learn_bpe"]


def learn_bpe(
    infile: Iterable[str],
    outfile: IO[str],
    num_symbols: int,
    min_frequency: int = 2,
    verbose: bool = False,
    is_dict: bool = False,
    total_symbols: bool = False,
    num_workers: int = 1,
) -> None:
    """Learn `num_symbols` merges from a text, and write them as codes.

    With `is_dict`, the input is not text but `word count` lines.
    """
    words = count_words(infile, table=is_dict, workers=num_workers)
    with reporting_merges(num_symbols, verbose) as on_merge:
        codes = learn(
            words,
            num_symbols,
            min_frequency=min_frequency,
            total_symbols=total_symbols,
            on_merge=on_merge,
        )
    outfile.write(bytes(codes).decode())


def get_vocabulary(
    fobj: Iterable[str], is_dict: bool = False, num_workers: int = 1
) -> Counter[str]:
    """Count the words of a text or, with `is_dict`, read `word count` lines.

    The words stand in order of first appearance, as in subword-nmt.
    """
    words = count_words(fobj, table=is_dict, workers=num_workers)
    return Counter({word: words[word] for word in map(bytes.decode, words.core.words())})


create_parser = partial(_parsers.create_parser, "learn-bpe")
main = cli.learn_bpe

if __name__ == "__main__":
    main()
