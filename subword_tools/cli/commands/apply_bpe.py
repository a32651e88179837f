from functools import partial

import click

from subword_tools.cli.options.codes import Segmenting, segmenting_options
from subword_tools.cli.options.files import Files, Job, file_options
from subword_tools.cli.options.groups import text
from subword_tools.cli.options.reading import Reading, reading_options, scheduler_option
from subword_tools.cli.parser import command, option
from subword_tools.cli.streams import source


@command("apply-bpe")
@file_options
@segmenting_options(required=True)
@option(
    "--glossaries",
    type=text,
    multiple=True,
    metavar="RE...",
    inherited=True,
    help="Never split what these regular expressions match.",
)
@option("--protect", metavar="FILE", rare=True, help="Never split the strings in this file.")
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
    segmenting: Segmenting,
    reading: Reading,
) -> None:
    """Split words into pieces. Each line in is one line out.

    \b
    Example:
      apply-bpe -c codes < in.txt > in.bpe
    """

    def make_job() -> Job:
        segmenter = segmenting.segmenter(
            glossaries=glossaries,
            protect=None if protect is None else source(protect),
            byte_fallback=byte_fallback,
        )
        return partial(segmenter.segment_file, dropout=dropout, seed=seed)

    files.rewrite(make_job, reading, "segmenting")
