"""The command `decode`, which turns ids back into text."""

from subword_tools import Codes, Encoder, Segmenter
from subword_tools.cli.options.codes import ids_options, load_codes, separator_option
from subword_tools.cli.options.files import Files, Job, file_options
from subword_tools.cli.options.reading import Reading, reading_options, scheduler_option
from subword_tools.cli.parser import command, option
from subword_tools.cli.streams import source


@command("decode")
@file_options
@ids_options(required=True)
@option("-c", "--codes", metavar="FILE", help="Restore raw text if these codes are for it.")
@option("--raw", is_flag=True, help="Restore raw text. This needs no codes.")
@separator_option("-s")
@option("--byte-fallback", is_flag=True, help="Turn pieces such as <0xE5> back into characters.")
@scheduler_option
@reading_options
def decode(
    files: Files,
    ids: str,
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
      subword-tools decode -c codes --ids dict.txt --toolkit fairseq < out.ids > out.txt
    """

    def make_job() -> Job:
        # Decoding needs no merges. The codes only say whether the text is raw or case-folded.
        without_merges = Codes() if codes is None else load_codes(codes, merges=0)
        segmenter = Segmenter(without_merges, separator=separator, raw=raw)
        encoder = Encoder(segmenter, source(ids), toolkit=toolkit, byte_fallback=byte_fallback)
        return encoder.decode_file

    files.rewrite(make_job, reading, "decoding")
