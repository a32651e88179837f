"""The command `decode`, which turns ids back into text."""

from functools import partial

import click

from subword_tools import Segmenter
from subword_tools.cli.options.files import Files, file_options
from subword_tools.cli.options.model_files import (
    encoder_with,
    given_separator,
    ids_options,
    model_to_restore_with,
    separator_option,
)
from subword_tools.cli.options.reading import Reading, reading_options, scheduler_option
from subword_tools.cli.parser import command, option
from subword_tools.files.driver import Job
from subword_tools.ids.encoded_files import FORMATS


@command("decode")
@file_options
@ids_options()
@option("-c", "--codes", metavar="FILE", help="The tokenizer file, or the codes.")
@option("--raw", is_flag=True, help="Restore raw text. This needs no codes.")
@separator_option("-s")
@option("--byte-fallback", is_flag=True, help="Turn pieces such as <0xE5> back into characters.")
@option(
    "--format",
    type=click.Choice(FORMATS),
    default="text",
    help="With -i NAME, npy reads NAME.ids.npy and NAME.offsets.npy; fairseq, NAME.bin and .idx.",
)
@scheduler_option
@reading_options
def decode(
    files: Files,
    ids: str | None,
    toolkit: str | None,
    codes: str | None,
    raw: bool,
    separator: str,
    byte_fallback: bool,
    format: str,
    reading: Reading,
) -> None:
    """Turn lines of ids back into text.

    \b
    Example:
      subword-tools decode -c model.json < out.ids > out.txt
    """

    def make_job() -> Job:
        model = model_to_restore_with(codes)
        segmenter = Segmenter(model, separator=given_separator(separator), raw=raw)
        encoder = encoder_with(segmenter, ids, toolkit, byte_fallback)
        return partial(encoder.decode_file, format=format)

    files.rewrite(make_job, reading, "decoding")
