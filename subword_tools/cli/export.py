"""The command that writes a vocabulary or codes for another toolkit."""

import click

from subword_tools import BpeError, Codes, Vocabulary, exports
from subword_tools.cli.command import command, option, was_given
from subword_tools.cli.model import codes_options, load_codes, merges_option
from subword_tools.cli.options import checking_usage, input_option, output_option, separator_option
from subword_tools.cli.streams import destination, source
from subword_tools.counting import add_up
from subword_tools.errors import warn
from subword_tools.outputs import open_output
from subword_tools.restoring import encode_separator
from subword_tools.vocabulary import warn_unless_segmented

_FROM_CODES = ["huggingface", "fastbpe"]


@command("export")
@option(
    "--format",
    "toolkit",
    type=click.Choice([*exports.VOCABULARY_FORMATS, *_FROM_CODES]),
    required=True,
    help="The toolkit that will read the file. The last two need --codes.",
)
@input_option
@output_option
@codes_options(required=False)
@option(
    "--complete",
    is_flag=True,
    help="Add every piece that the codes can make, so that none is ever unknown.",
)
@option("--byte-fallback", is_flag=True, rare=True, help="Add the pieces <0x00> to <0xFF>.")
@merges_option
@separator_option("-s")
@checking_usage()
def export(
    toolkit: str,
    input: tuple[str, ...],
    output: str,
    codes: str | None,
    codes_version: str | None,
    complete: bool,
    byte_fallback: bool,
    merges: int,
    separator: str,
) -> None:
    """Write vocabularies of pieces, added up, in a toolkit's format.

    \b
    Example:
      subword-tools export --format marian -i vocab.en vocab.de -c codes --complete -o vocab.yml
    """
    encode_separator(separator, byte_fallback)
    if byte_fallback and toolkit in _FROM_CODES:
        raise click.UsageError(f"{toolkit} segments text itself, and never into our byte pieces")
    loaded = Codes()
    if complete or toolkit in _FROM_CODES:
        if codes is None:
            raise click.UsageError(f"{'--complete' if complete else toolkit} needs --codes")
        if not separator:
            raise click.UsageError("with no separator, nothing shows which pieces end a word")
        loaded = load_codes(codes, codes_version, merges)
    elif any(map(was_given, ["codes", "codes_version", "merges"])):
        warn("the codes are not used without --complete")

    with open_output(destination(output)) as write:
        if toolkit == "fastbpe":
            if was_given("input") or complete:
                warn("only the codes are written; fastBPE reads what get-vocab writes as it is")
            text = exports.export_fastbpe(loaded)
        elif toolkit == "huggingface":
            text = exports.export_huggingface(_pieces(input, separator, True), loaded, separator)
        else:
            pieces = _pieces(input, separator, complete)
            more = exports.extended(pieces, loaded if complete else None, byte_fallback, separator)
            text = exports.export_vocabulary(more, toolkit)
        write(text.encode())


def _pieces(paths: tuple[str, ...], separator: str, complete: bool) -> Vocabulary:
    pieces = add_up(Vocabulary.load(source(path)) for path in paths)
    if not pieces and not complete:
        raise BpeError(f"{pieces._name}: no pieces to export; give -i what get-vocab wrote")
    if not pieces:
        warn(f"{pieces._name}: no pieces, so the export has only the characters of the codes")
    warn_unless_segmented(pieces, separator.encode())
    return pieces
