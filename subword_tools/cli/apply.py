"""The commands that rewrite text line for line: apply-bpe and remove-bpe."""

import click

from subword_tools import remove_bpe_file
from subword_tools.cli.command import command, option
from subword_tools.cli.model import Model, model_options
from subword_tools.cli.options import (
    Reading,
    destination,
    input_option,
    output_option,
    reading_options,
    separator_option,
    text,
)


@command("apply-bpe")
@input_option
@output_option
@model_options(required=True)
@option(
    "--glossaries",
    type=text,
    multiple=True,
    metavar="RE...",
    inherited=True,
    help="Never split what these regular expressions match.",
)
@option(
    "--dropout",
    type=click.FloatRange(0, 1),
    default=0.0,
    metavar="P",
    inherited=True,
    help="Pass over each merge with this probability, to vary the pieces.",
)
@option("--seed", type=int, metavar="N", inherited=True, help="Make --dropout repeatable.")
@reading_options
def apply_bpe(
    input: str,
    output: str,
    glossaries: tuple[str, ...],
    dropout: float,
    seed: int | None,
    model: Model,
    reading: Reading,
) -> None:
    """Split words into pieces. Each line in is one line out.

    \b
    Example:
      apply-bpe -c codes < in.txt > in.bpe
    """
    with reading.inputs([input], "segmenting", output) as (text,):
        segmenter = model.segmenter(glossaries=glossaries)
        segmenter.segment_file(
            text, destination(output), dropout=dropout, seed=seed, workers=reading.num_workers
        )


@command("remove-bpe")
@input_option
@output_option
@separator_option("-s")
@reading_options
def remove_bpe(input: str, output: str, separator: str, reading: Reading) -> None:
    """Join pieces back into words.

    \b
    Example:
      remove-bpe < translation.bpe > translation.txt
    """
    with reading.inputs([input], "joining", output) as (text,):
        remove_bpe_file(text, destination(output), separator=separator, workers=reading.num_workers)
