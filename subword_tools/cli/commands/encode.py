"""The command `encode`, which turns text into ids."""

from functools import partial

import click

from subword_tools.cli.options.applying import (
    Reserved,
    dropout_options,
    refuse_idle_seed,
    reserved_options,
)
from subword_tools.cli.options.files import Files, file_options
from subword_tools.cli.options.model_files import (
    Segmenting,
    encoder_with,
    ids_options,
    segmenting_options,
)
from subword_tools.cli.options.reading import Reading, reading_options, scheduler_option
from subword_tools.cli.parser import command, option
from subword_tools.files.driver import Job
from subword_tools.ids.data_sets import DATA_SETS
from subword_tools.ids.encoded_files import FORMATS


@command("encode")
@file_options
@ids_options()
@option("--bos", is_flag=True, help="Put the start token before each line.")
@option("--eos", is_flag=True, help="Put the end token after each line.")
@option(
    "--format",
    type=click.Choice(FORMATS),
    default="text",
    help="With -o NAME, npy writes NAME.ids.npy and NAME.offsets.npy; fairseq, NAME.bin and .idx.",
)
@segmenting_options(required=True)
@reserved_options()
@option("--byte-fallback", is_flag=True, help="Split a piece that has no id, down to bytes.")
@dropout_options
@scheduler_option
@reading_options
def encode(
    files: Files,
    ids: str | None,
    toolkit: str | None,
    bos: bool,
    eos: bool,
    format: str,
    segmenting: Segmenting,
    reserved: Reserved,
    byte_fallback: bool,
    dropout: float,
    seed: int | None,
    reading: Reading,
) -> None:
    """Split text into pieces, and write each piece's id.

    \b
    Example:
      subword-tools encode -c model.json --eos < in.txt > in.ids
    """
    refuse_idle_seed()

    def make_job() -> Job:
        segmenter = segmenting.segmenter(**reserved.arguments())
        encoder = encoder_with(segmenter, ids, toolkit, byte_fallback)
        return partial(
            encoder.encode_file, format=format, bos=bos, eos=eos, dropout=dropout, seed=seed
        )

    if format in DATA_SETS:
        files.endings = DATA_SETS[format].endings
    files.rewrite(make_job, reading, "encoding")
