"""The commands that count words: get-vocab, learn-bpe and learn-joint-bpe-and-vocab."""

import click

from subword_tools.cli.command import command, option
from subword_tools.cli.counting import Tables, count_all, count_each, table_options
from subword_tools.cli.learning import Learning, learning_options
from subword_tools.cli.options import input_option, output_option, separator_option
from subword_tools.cli.reading import Reading, reading_options, scheduler_option
from subword_tools.cli.streams import destination, write_together
from subword_tools.outputs import open_output
from subword_tools.restoring import encode_separator


@command("get-vocab")
@input_option
@output_option
@scheduler_option
@reading_options
def get_vocab(input: tuple[str, ...], output: str, reading: Reading) -> None:
    """Count words, and list them with the most frequent first.

    \b
    Example:
      apply-bpe -c codes < train.txt | get-vocab > vocab
    """
    with open_output(destination(output)) as write:
        write(bytes(count_all(input, reading)))


@command("learn-bpe")
@input_option
@output_option
@learning_options
@table_options
@scheduler_option
@reading_options
def learn_bpe(
    input: tuple[str, ...],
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
        write(bytes(learning.learn(count_each(input, reading, tables))))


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
@scheduler_option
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
        texts = list(count_each(input, reading))
        learning.learn_jointly(texts, separator, writers, reading.num_workers)
