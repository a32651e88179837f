"""The commands that rewrite text line for line: apply-bpe and remove-bpe."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import click

from subword_tools import remove_bpe_file
from subword_tools.cli.command import command, option, was_given
from subword_tools.cli.model import Model, model_options
from subword_tools.cli.options import (
    combine,
    gathered,
    input_option,
    output_option,
    separator_option,
    text,
)
from subword_tools.cli.reading import Reading, reading_options, scheduler_option
from subword_tools.cli.streams import destination, source


@dataclass
class Files:
    """The values of `file_options`."""

    input: tuple[str, ...]
    output: str
    output_dir: str | None
    skip_existing: bool

    def rewrite(
        self, prepare: Callable[[], Callable[..., None]], reading: Reading, doing: str
    ) -> None:
        """`prepare` gives the job. It may read standard input, so the inputs claim that first."""
        if self.output_dir:
            if was_given("output"):
                raise click.UsageError("give --output or --output-dir, not both")
            from subword_tools.cli.batch import rewrite_into  # a short run needs none of it

            rewrite_into(self.output_dir, prepare(), self.input, self.skip_existing, reading, doing)
        elif self.input[1:] or self.skip_existing or reading.scheduler or self.output_dir == "":
            raise click.UsageError(
                "several inputs, --skip-existing and --scheduler need a folder as --output-dir"
            )
        else:
            with reading.inputs(self.input, doing, self.output) as (text,):
                prepare()(text, destination(self.output), workers=reading.num_workers)


file_options = combine(
    input_option,
    output_option,
    option(
        "--output-dir",
        metavar="DIR",
        help="Write each input's result here, under the same name.",
    ),
    option(
        "--skip-existing",
        is_flag=True,
        rare=True,
        help="Resume a batch: leave out the inputs whose result is in --output-dir.",
    ),
    gathered("files", Files),
)


@command("apply-bpe")
@file_options
@model_options(required=True)
@option(
    "--glossaries",
    type=text,
    multiple=True,
    metavar="RE...",
    inherited=True,
    help="Never split what these regular expressions match.",
)
@option("--protect", metavar="FILE", rare=True, help="Never split the strings that this lists.")
@option(
    "--byte-fallback",
    is_flag=True,
    rare=True,
    help="Write a character that --vocabulary lacks as pieces such as <0xE5>.",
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
@scheduler_option
@reading_options
def apply_bpe(
    files: Files,
    glossaries: tuple[str, ...],
    protect: str | None,
    byte_fallback: bool,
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

    def prepare() -> Callable[..., None]:
        segmenter = model.segmenter(
            glossaries=glossaries,
            protect=None if protect is None else source(protect),
            byte_fallback=byte_fallback,
        )
        return partial(segmenter.segment_file, dropout=dropout, seed=seed)

    files.rewrite(prepare, reading, "segmenting")


@command("remove-bpe")
@file_options
@separator_option("-s")
@option(
    "--byte-fallback",
    is_flag=True,
    rare=True,
    help="Turn pieces such as <0xE5> back into characters.",
)
@scheduler_option
@reading_options
def remove_bpe(files: Files, separator: str, byte_fallback: bool, reading: Reading) -> None:
    """Join pieces back into words.

    \b
    Example:
      remove-bpe < translation.bpe > translation.txt
    """
    job = partial(remove_bpe_file, separator=separator, byte_fallback=byte_fallback)
    files.rewrite(lambda: job, reading, "joining")
