from functools import partial

from subword_tools import remove_bpe_file
from subword_tools.cli.options.codes import separator_option
from subword_tools.cli.options.files import Files, file_options
from subword_tools.cli.options.reading import Reading, reading_options, scheduler_option
from subword_tools.cli.parser import command, option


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
