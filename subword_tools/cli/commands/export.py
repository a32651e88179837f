"""The command `export`, which writes a vocabulary or codes for another toolkit."""

import re

import click

import subword_tools
from subword_tools.cli.options.model_files import (
    codes_options,
    given_separator,
    ids_options,
    load_codes,
    load_segmenter,
    merges_option,
    protect_option,
    raw_option,
    separator_option,
    vocabulary_options,
)
from subword_tools.cli.options.texts import input_option, output_option
from subword_tools.cli.options.what_to_learn import coverage_option
from subword_tools.cli.parser import command, option, text, was_given
from subword_tools.cli.streams import destination, optional_source, source, write_together
from subword_tools.toolkits.exporting import TOOLKITS

# Outputs that suit Marian: a stream, or a name that it takes for YAML.
_SUITS_MARIAN = r"^-$|^/dev/|\.(ya?ml|json)$"
# The options that only some formats take.
_FOR_VOCABULARIES = ["input", "complete", "character_coverage", "min_count"]
_FOR_TOKENIZERS = ["vocabulary", "vocabulary_threshold", "glossaries"]


@command
@option(
    "--format",
    type=click.Choice([*TOOLKITS, "tokenizer"]),
    required=True,
    help="The toolkit that will read the file. `tokenizer` packs --codes and --ids into one. "
    "`transformers` makes a folder of a tokenizer file, and `sentencepiece` a model.",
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
@protect_option()
@coverage_option
@option(
    "--min-count",
    type=click.IntRange(min=0),
    metavar="N",
    rare=True,
    help="Leave out the pieces that were seen fewer than N times.",
)
@ids_options()
@option("--bos", is_flag=True, help="For huggingface: add the start token to a text.")
@option("--eos", is_flag=True, help="For huggingface: add the end token to a text.")
@vocabulary_options
@option(
    "--glossaries",
    type=text,
    multiple=True,
    metavar="RE...",
    rare=True,
    help="For a tokenizer: never split what these regular expressions match.",
)
@merges_option
@raw_option
@separator_option("-s")
def export(
    format: str,
    ids: str | None,
    toolkit: str | None,
    bos: bool,
    eos: bool,
    input: tuple[str, ...],
    output: str,
    codes: str | None,
    codes_version: str | None,
    complete: bool,
    byte_fallback: bool,
    protect: str | None,
    character_coverage: float,
    min_count: int | None,
    vocabulary: str | None,
    vocabulary_threshold: int | None,
    glossaries: tuple[str, ...],
    merges: int,
    raw: bool,
    separator: str,
) -> None:
    """Write a tokenizer, or vocabularies of pieces, in a toolkit's format.

    Vocabularies are added up. An input that has ids keeps them, and new pieces follow.

    \b
    Example:
      subword-tools export --format sentencepiece -c model.json -o model.spm
      subword-tools export --format marian -i vocab.en vocab.de -c codes --complete -o vocab.yml
    """
    if format == "transformers":
        _export_folder(codes, output)
        return
    if format == "tokenizer":
        _refuse_options(["bos", "eos"], "only --format huggingface takes it")
        _refuse_options(_FOR_VOCABULARIES, "a tokenizer keeps the pieces of --ids as they are")
        segmenter = load_segmenter(
            codes,
            codes_version,
            merges,
            raw,
            separator,
            vocabulary,
            vocabulary_threshold,
            glossaries,
            protect,
        )
        encoder = subword_tools.Encoder(
            segmenter, optional_source(ids), toolkit=toolkit, byte_fallback=byte_fallback
        )
        encoder.save(destination(output))
        return

    _refuse_options(_FOR_TOKENIZERS, "only --format tokenizer can hold it")
    if codes is None:
        _refuse_options(["codes_version", "merges", "raw"], "it needs --codes")
    loaded = None if codes is None else load_codes(codes, codes_version, merges, raw)
    is_tokenizer = loaded is not None and loaded.table is not None
    if is_tokenizer:
        _refuse_options(["input"], "the tokenizer file lists all the pieces")

    if format == "marian" and not re.search(_SUITS_MARIAN, output):
        raise click.UsageError(f"Marian reads {output} as YAML only if its name ends in .yml")
    with write_together(output) as (write,):
        pieces = None
        needs_pieces = not (ids or toolkit or is_tokenizer or format == "fastbpe")
        if was_given("input") or needs_pieces:
            pieces = [subword_tools.Input(source(path)) for path in input]
        exported = subword_tools.export(
            format,
            pieces,
            codes=loaded,
            complete=complete,
            byte_fallback=byte_fallback,
            separator=given_separator(separator),
            protect=optional_source(protect),
            character_coverage=character_coverage,
            min_count=min_count or 0,
            ids=optional_source(ids),
            ids_toolkit=toolkit,
            bos=bos,
            eos=eos,
        )
        write(exported if isinstance(exported, bytes) else exported.encode())


def _export_folder(codes: str | None, output: str) -> None:
    """Write the folder for transformers, which takes a tokenizer file as it is."""
    if codes is None:
        raise click.UsageError("--format transformers needs a tokenizer file; give it with -c")
    if output == "-":
        raise click.UsageError("--format transformers writes a folder; name it with -o")
    others = [
        name
        for name in click.get_current_context().params
        if name not in ("format", "codes", "output")
    ]
    _refuse_options(others, "the folder holds the tokenizer file as it is; pack that first")
    subword_tools.export("transformers", codes=source(codes), folder=output)


def _refuse_options(names: list[str], reason: str) -> None:
    """Raise a usage error if one of these options is on the command line."""
    for name in filter(was_given, names):
        raise click.UsageError(f"leave out --{name.replace('_', '-')}: {reason}")
