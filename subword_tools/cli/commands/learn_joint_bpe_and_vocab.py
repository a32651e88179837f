"""The command `learn-joint-bpe-and-vocab`, which learns codes and a vocabulary for each text."""

from functools import partial

import click

from subword_tools import learn_jointly
from subword_tools.cli.options.files import output_option
from subword_tools.cli.options.inputs_to_count import count_files
from subword_tools.cli.options.model_files import separator_option
from subword_tools.cli.options.reading import Reading, reading_options, scheduler_option
from subword_tools.cli.options.what_to_learn import Learning, learning_options
from subword_tools.cli.parser import command, option
from subword_tools.cli.streams import write_together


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
    if len(input) != len(write_vocabulary):
        raise click.UsageError("--write-vocabulary needs as many files as --input")
    with write_together(output, *write_vocabulary) as (write_codes, *write_vocabularies):
        with learning.arguments() as arguments:
            codes, vocabularies = learn_jointly(
                partial(count_files, input, reading),
                temperature=learning.temperature,
                separator=separator,
                workers=reading.num_workers,
                **arguments,
            )
        write_codes(bytes(codes))
        for write, pieces in zip(write_vocabularies, vocabularies, strict=True):
            write(bytes(pieces))
