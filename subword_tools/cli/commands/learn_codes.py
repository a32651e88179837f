"""The commands that make codes and vocabularies from text.

They are `learn-bpe`, `get-vocab`, and `learn-joint-bpe-and-vocab`, which does the work of both.
"""

from functools import partial
from typing import Any

import click

from subword_tools import learn, learn_jointly
from subword_tools.cli.options.inputs_to_count import (
    count_files,
    count_list_options,
    count_together,
)
from subword_tools.cli.options.model_files import separator_option
from subword_tools.cli.options.texts import (
    Reading,
    input_option,
    output_option,
    reading_options,
    scheduler_option,
)
from subword_tools.cli.options.what_to_learn import arguments_to_learn, learning_options
from subword_tools.cli.parser import command, option
from subword_tools.cli.streams import write_together
from subword_tools.learning.weighing import weigh_counts
from subword_tools.model.counts import Counts
from subword_tools.model.vocabulary import vocabulary_with
from subword_tools.spelling import PLAIN, Spelling


@command
@input_option
@output_option
@learning_options
@count_list_options
@scheduler_option
@reading_options
def learn_bpe(
    input: tuple[str, ...], output: str, temperature: float, reading: Reading, **learning: Any
) -> None:
    """Learn codes: the merges that build frequent pieces from characters.

    \b
    Example:
      xzcat train.xz | learn-bpe -s 50000 > codes
    """

    def count(spelling: Spelling) -> Counts:
        return weigh_counts(count_files(input, reading, spelling), temperature, spelling)

    with (
        write_together(output) as (write,),
        arguments_to_learn(temperature, **learning) as arguments,
    ):
        write(bytes(learn(count, **arguments)))


@command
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
    with write_together(output) as (write,):
        words = count_together(input, reading, PLAIN)
        write(bytes(vocabulary_with(words)))


@command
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
    temperature: float,
    reading: Reading,
    **learning: Any,
) -> None:
    """Learn one set of codes from several texts, and a vocabulary for each.

    \b
    Example:
      learn-joint-bpe-and-vocab -i train.en train.de -s 32000 -o codes \\
          --write-vocabulary vocab.en vocab.de
    """
    if len(input) != len(write_vocabulary):
        raise click.UsageError("--write-vocabulary needs as many files as --input")
    with write_together(output, *write_vocabulary) as (write_codes, *write_vocabularies):
        with arguments_to_learn(temperature, **learning) as arguments:
            codes, vocabularies = learn_jointly(
                partial(count_files, input, reading),
                temperature=temperature,
                separator=separator,
                workers=reading.num_workers,
                **arguments,
            )
        write_codes(bytes(codes))
        for write, pieces in zip(write_vocabularies, vocabularies, strict=True):
            write(bytes(pieces))
