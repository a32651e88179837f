"""The command `apply-bpe`, which splits words into pieces."""

from functools import partial

from subword_tools.cli.options.applying import (
    Reserved,
    dropout_options,
    refuse_idle_seed,
    reserved_options,
)
from subword_tools.cli.options.files import Files, file_options
from subword_tools.cli.options.model_files import Segmenting, segmenting_options
from subword_tools.cli.options.reading import Reading, reading_options, scheduler_option
from subword_tools.cli.parser import command, option
from subword_tools.files.driver import Job


@command("apply-bpe")
@file_options
@segmenting_options(required=True)
@reserved_options(inherited=True)
@option(
    "--byte-fallback",
    is_flag=True,
    rare=True,
    help="Write a character that --vocabulary lacks as pieces such as <0xE5>.",
)
@dropout_options
@scheduler_option
@reading_options
def apply_bpe(
    files: Files,
    reserved: Reserved,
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
    refuse_idle_seed()

    def make_job() -> Job:
        segmenter = segmenting.segmenter(**reserved.arguments(), byte_fallback=byte_fallback)
        return partial(segmenter.segment_file, dropout=dropout, seed=seed)

    files.rewrite(make_job, reading, "segmenting")
