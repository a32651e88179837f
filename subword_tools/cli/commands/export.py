"""The command `export`, which writes a vocabulary or codes for another toolkit."""

import re

import click

import subword_tools
from subword_tools import Input
from subword_tools.cli.options.applying import protect_option
from subword_tools.cli.options.codes import (
    codes_options,
    ids_options,
    load_codes,
    merges_option,
    raw_option,
    separator_option,
)
from subword_tools.cli.options.files import input_option, output_option
from subword_tools.cli.options.learning import coverage_option
from subword_tools.cli.parser import command, option, was_given
from subword_tools.cli.streams import source, write_together
from subword_tools.errors import warn
from subword_tools.toolkits.export import FROM_CODES, check_export, uses_codes
from subword_tools.toolkits.vocabulary_files import VOCABULARY_FORMATS

# Outputs that need no warning for Marian: a stream, or a name that it takes for YAML.
_SUITS_MARIAN = r"^-$|^/dev/|\.(ya?ml|json)$"


@command("export")
@option(
    "--format",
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
@protect_option(since=(1, 1))
@coverage_option
@option(
    "--min-count",
    type=click.IntRange(min=0),
    metavar="N",
    since=(1, 1),
    rare=True,
    help="Leave out the pieces that were seen fewer than N times.",
)
@ids_options(required=False)
@merges_option
@raw_option
@separator_option("-s")
def export(
    format: str,
    ids: str | None,
    toolkit: str | None,
    input: tuple[str, ...],
    output: str,
    codes: str | None,
    codes_version: str | None,
    complete: bool,
    byte_fallback: bool,
    protect: str | None,
    character_coverage: float,
    min_count: int | None,
    merges: int,
    raw: bool,
    separator: str,
) -> None:
    """Write vocabularies of pieces, added up, in a toolkit's format.

    An input that has ids keeps them, and new pieces follow.

    \b
    Example:
      subword-tools export --format marian -i vocab.en vocab.de -c codes --complete -o vocab.yml
    """
    # The library checks this too, but only after we have waited for the input, which may be a pipe.
    check_export(format, codes is not None, complete, byte_fallback, separator)
    loaded = None
    if codes is not None and uses_codes(format, complete, byte_fallback):
        loaded = load_codes(codes, codes_version, merges, raw)
    elif any(was_given(name) for name in ("codes", "codes_version", "merges", "raw")):
        warn("the codes are not used without --complete")

    if format == "marian" and not re.search(_SUITS_MARIAN, output):
        warn(f"Marian reads {output} as YAML only if its name ends in .yml")
    with write_together(output) as (write,):
        pieces = None
        if format == "fastbpe":
            if was_given("input") or complete:
                warn("only the codes are written; fastBPE reads what get-vocab writes as it is")
        elif was_given("input") or not (ids or toolkit):  # an id table replaces standard input
            pieces = [Input(source(path)) for path in input]
        exported = subword_tools.export(
            format,
            pieces,
            codes=loaded,
            complete=complete,
            byte_fallback=byte_fallback,
            separator=separator,
            protect=None if protect is None else source(protect),
            character_coverage=character_coverage,
            min_count=min_count or 0,
            ids=None if ids is None else source(ids),
            ids_toolkit=toolkit,
        )
        write(exported.encode())
