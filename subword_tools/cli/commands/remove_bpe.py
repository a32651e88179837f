"""The command `remove-bpe`, which joins pieces back into words."""

from functools import partial

from subword_tools import remove_bpe_file
from subword_tools.cli.options.files import Files, file_options
from subword_tools.cli.options.model_files import (
    given_separator,
    model_to_restore_with,
    separator_option,
)
from subword_tools.cli.options.reading import Reading, reading_options, scheduler_option
from subword_tools.cli.parser import command, option
from subword_tools.files.driver import Job


@command("remove-bpe")
@file_options
@option(
    "-c",
    "--codes",
    metavar="FILE",
    help="Restore as this tokenizer file, or these codes, need.",
)
@option("--raw", is_flag=True, help="Restore raw text. This needs no codes.")
@separator_option("-s")
@option(
    "--byte-fallback",
    is_flag=True,
    rare=True,
    help="Turn pieces such as <0xE5> back into characters.",
)
@scheduler_option
@reading_options
def remove_bpe(
    files: Files,
    codes: str | None,
    raw: bool,
    separator: str,
    byte_fallback: bool,
    reading: Reading,
) -> None:
    """Join pieces back into words.

    \b
    Example:
      remove-bpe < translation.bpe > translation.txt
    """

    def make_job() -> Job:
        return partial(
            remove_bpe_file,
            codes=None if codes is None else model_to_restore_with(codes),
            separator=given_separator(separator),
            byte_fallback=byte_fallback,
            raw=raw,
        )

    files.rewrite(make_job, reading, "joining")
