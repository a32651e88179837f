import re

import click

import subword_tools
from subword_tools import Vocabulary
from subword_tools.cli.options.codes import (
    codes_options,
    load_codes,
    merges_option,
    raw_option,
    separator_option,
)
from subword_tools.cli.options.files import input_option, output_option
from subword_tools.cli.parser import command, option, was_given
from subword_tools.cli.streams import source, write_together
from subword_tools.errors import warn
from subword_tools.model.vocabulary import add_up
from subword_tools.toolkits.export import FROM_CODES, VOCABULARY_FORMATS, check_export


@command("export")
@option(
    "--format",
    "toolkit",
    type=click.Choice([*VOCABULARY_FORMATS, *FROM_CODES]),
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
@raw_option
@separator_option("-s")
def export(
    toolkit: str,
    input: tuple[str, ...],
    output: str,
    codes: str | None,
    codes_version: str | None,
    complete: bool,
    byte_fallback: bool,
    merges: int,
    raw: bool,
    separator: str,
) -> None:
    """Write vocabularies of pieces, added up, in a toolkit's format.

    \b
    Example:
      subword-tools export --format marian -i vocab.en vocab.de -c codes --complete -o vocab.yml
    """
    check_export(toolkit, codes is not None, complete, byte_fallback, separator)
    loaded = None
    if codes is not None and (complete or byte_fallback or toolkit in FROM_CODES):
        loaded = load_codes(codes, codes_version, merges, raw)
    elif any(map(was_given, ["codes", "codes_version", "merges", "raw"])):
        warn("the codes are not used without --complete")

    if toolkit == "marian" and not re.search(r"^-$|^/dev/|\.(ya?ml|json)(\.gz)?$", output):
        warn(f"Marian reads {output} as YAML only if its name ends in .yml")
    with write_together(output) as (write,):
        pieces = None
        if toolkit != "fastbpe":
            pieces = add_up(Vocabulary.load(source(path), separator=separator) for path in input)
        elif was_given("input") or complete:
            warn("only the codes are written; fastBPE reads what get-vocab writes as it is")
        exported = subword_tools.export(
            toolkit,
            pieces,
            codes=loaded,
            complete=complete,
            byte_fallback=byte_fallback,
            separator=separator,
        )
        write(exported.encode())
