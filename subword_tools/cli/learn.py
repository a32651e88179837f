"""The commands that count words: get-vocab, learn-bpe and learn-joint-bpe-and-vocab."""

from dataclasses import dataclass

import click

from subword_tools import Codes, Segmenter, Vocabulary, learn
from subword_tools.cli.command import command, option
from subword_tools.cli.files import Tables, count_all, count_each, table_options, write_together
from subword_tools.cli.options import (
    Reading,
    combine,
    destination,
    gathered,
    input_option,
    output_option,
    reading_options,
    separator_option,
)
from subword_tools.cli.process import say
from subword_tools.cli.progress import bar
from subword_tools.counting import add_up
from subword_tools.outputs import Write, open_output
from subword_tools.restoring import encode_separator


@dataclass
class Learning:
    """The values of `learning_options`."""

    symbols: int
    min_frequency: int
    total_symbols: bool
    verbose: bool

    def learn(self, words: Vocabulary) -> Codes:
        with bar("merging", self.symbols, " merges") as advance:

            def report(rank: int, left: str, right: str, frequency: int) -> None:
                if self.verbose:
                    say(f"pair {rank}: {left} {right} -> {left}{right} (frequency {frequency})")
                if advance:
                    advance(1)

            return learn(
                words,
                self.symbols,
                min_frequency=self.min_frequency,
                total_symbols=self.total_symbols,
                on_merge=report if self.verbose or advance else None,
            )

    def learn_jointly(
        self, texts: list[Vocabulary], separator: str, writers: list[Write], workers: int
    ) -> None:
        """The first writer takes the codes, and the others each text's vocabulary of pieces."""
        codes = self.learn(add_up(texts))
        writers[0](bytes(codes))
        segmenter = Segmenter(codes, separator=separator)
        for words, write in zip(texts, writers[1:], strict=True):
            write(bytes(segmenter.count_pieces(words, workers=workers)))


learning_options = combine(
    option(
        "-s",
        "--symbols",
        type=click.IntRange(min=0),
        default=10000,
        metavar="N",
        inherited=True,
        help="How many merges to learn.",
    ),
    option(
        "--min-frequency",
        type=int,
        default=2,
        metavar="N",
        inherited=True,
        help="Stop when no pair is this frequent.",
    ),
    option(
        "-t",
        "--total-symbols",
        is_flag=True,
        inherited=True,
        rare=True,
        help="Count the characters, inside words and at their ends, towards --symbols.",
    ),
    option("-v", "--verbose", is_flag=True, inherited=True, help="Log each merge."),
    gathered("learning", Learning),
)


@command("get-vocab")
@input_option
@output_option
@reading_options
def get_vocab(input: str, output: str, reading: Reading) -> None:
    """Count words, and list them with the most frequent first.

    \b
    Example:
      apply-bpe -c codes < train.txt | get-vocab > vocab
    """
    with open_output(destination(output)) as write:
        write(bytes(count_all([input], reading)))


@command("learn-bpe")
@input_option
@output_option
@learning_options
@table_options
@reading_options
def learn_bpe(
    input: str,
    output: str,
    learning: Learning,
    tables: Tables,
    reading: Reading,
) -> None:
    """Learn codes: the merges that build frequent pieces from characters.

    \b
    Example:
      xzcat train.xz | learn-bpe -s 50000 > codes
    """
    with open_output(destination(output)) as write:
        words = count_all([input], reading, tables)
        write(bytes(learning.learn(words)))


@command("learn-joint-bpe-and-vocab")
@option(
    "-i",
    "--input",
    multiple=True,
    required=True,
    metavar="FILE...",
    inherited=True,
    help="The texts, such as one for each language.",
)
@output_option
@option(
    "--write-vocabulary",
    multiple=True,
    required=True,
    metavar="FILE...",
    inherited=True,
    help="Where to write each text's vocabulary of pieces.",
)
@learning_options
@separator_option()
@reading_options
def learn_joint_bpe_and_vocab(
    input: tuple[str, ...],
    output: str,
    write_vocabulary: tuple[str, ...],
    separator: str,
    learning: Learning,
    reading: Reading,
) -> None:
    """Learn one set of codes from several texts, and a vocabulary for each.

    \b
    Example:
      learn-joint-bpe-and-vocab -i train.en train.de -s 32000 -o codes \\
          --write-vocabulary vocab.en vocab.de
    """
    encode_separator(separator)  # refuse a bad one before the long work
    if len(input) != len(write_vocabulary):
        raise click.UsageError("--write-vocabulary needs as many files as --input")
    with write_together(output, *write_vocabulary) as writers:
        learning.learn_jointly(count_each(input, reading), separator, writers, reading.num_workers)
