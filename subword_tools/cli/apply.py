"""The commands that rewrite text line for line: apply-bpe and remove-bpe."""

from dataclasses import dataclass

import click

from subword_tools import Codes, Segmenter, Vocabulary, remove_bpe_file
from subword_tools.cli.command import command, option
from subword_tools.cli.options import (
    Reading,
    combine,
    destination,
    gathered,
    input_option,
    output_option,
    reading_options,
    separator_option,
    source,
    text,
)
from subword_tools.dialects import VERSIONS
from subword_tools.errors import warn


@dataclass
class Model:
    """The values of `model_options`."""

    codes: str
    merges: int
    codes_version: str | None
    separator: str
    vocabulary: str | None
    vocabulary_threshold: int | None

    def load_codes(self) -> Codes:
        codes = Codes.load(source(self.codes), version=self.codes_version)
        return codes if self.merges == -1 else codes[: self.merges]

    def load_vocabulary(self) -> Vocabulary | None:
        if self.vocabulary is not None:
            return Vocabulary.load(source(self.vocabulary), threshold=self.vocabulary_threshold)
        if self.vocabulary_threshold is not None:
            warn("--vocabulary-threshold does nothing without --vocabulary")
        return None


model_options = combine(
    option(
        "-c",
        "--codes",
        required=True,
        metavar="FILE",
        inherited=True,
        help="The codes that learn-bpe, or another BPE tool, wrote.",
    ),
    option(
        "-m",
        "--merges",
        type=click.IntRange(min=-1),
        default=-1,
        show_default="all",
        metavar="N",
        inherited=True,
        help="Use only the first N merges.",
    ),
    option(
        "--codes-version",
        type=click.Choice(VERSIONS),
        rare=True,
        help="Read the codes as this version, whatever they show.",
    ),
    separator_option("-s"),
    option(
        "--vocabulary",
        metavar="FILE",
        inherited=True,
        help="Split pieces further until they are in this vocabulary.",
    ),
    option(
        "--vocabulary-threshold",
        type=int,
        metavar="N",
        inherited=True,
        help="Leave out the vocabulary's lines with a lower count.",
    ),
    gathered("model", Model),
)


@command("apply-bpe")
@input_option
@output_option
@model_options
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
        segmenter = Segmenter(
            model.load_codes(),
            separator=model.separator,
            vocabulary=model.load_vocabulary(),
            glossaries=glossaries,
        )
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
