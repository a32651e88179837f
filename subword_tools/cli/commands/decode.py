"""The command `decode`, which turns ids back into text."""

from subword_tools.cli.options.codes import (
    encoder_with,
    ids_options,
    segmenter_to_restore_with,
    separator_option,
)
from subword_tools.cli.options.files import Files, Job, file_options
from subword_tools.cli.options.reading import Reading, reading_options, scheduler_option
from subword_tools.cli.parser import command, option


@command("decode")
@file_options
@ids_options()
@option("-c", "--codes", metavar="FILE", help="The tokenizer file, or the codes.")
@option("--raw", is_flag=True, help="Restore raw text. This needs no codes.")
@separator_option("-s")
@option("--byte-fallback", is_flag=True, help="Turn pieces such as <0xE5> back into characters.")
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
    reading: Reading,
) -> None:
    """Turn lines of ids back into text.

    \b
    Example:
      subword-tools decode -c model.json < out.ids > out.txt
    """

    def make_job() -> Job:
        segmenter = segmenter_to_restore_with(codes, separator, raw)
        encoder = encoder_with(segmenter, ids, toolkit, byte_fallback)
        return encoder.decode_file

    files.rewrite(make_job, reading, "decoding")
