from subword_tools import Codes, Encoder, Segmenter
from subword_tools.cli.options.codes import load_codes, separator_option
from subword_tools.cli.options.files import Files, Job, file_options
from subword_tools.cli.options.ids import ids_options
from subword_tools.cli.options.reading import Reading, reading_options, scheduler_option
from subword_tools.cli.parser import command, option
from subword_tools.cli.streams import source


@command("decode")
@file_options
@ids_options(required=True)
@option("-c", "--codes", metavar="FILE", help="Restore in the mode of these codes.")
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
        mode = Codes() if codes is None else load_codes(codes)[:0]
        segmenter = Segmenter(mode, separator=separator, raw=raw)
        encoder = Encoder(segmenter, source(ids), toolkit=toolkit, byte_fallback=byte_fallback)
        return encoder.decode_file

    files.rewrite(make_job, reading, "decoding")
