"""The command `carry`, which moves tags and alignments between words and pieces."""

import click

import subword_tools
from subword_tools.cli.options.model_files import given_separator, separator_option
from subword_tools.cli.options.texts import output_option
from subword_tools.cli.parser import command, option, text
from subword_tools.cli.streams import destination, optional_source, source


@command
@option(
    "--pieces",
    multiple=True,
    required=True,
    metavar="FILE...",
    help="The segmented text. For --alignments, the source and then the target.",
)
@option("--tags", metavar="FILE", help="Repeat each word's tag for each of its pieces.")
@option(
    "--positions",
    is_flag=True,
    help="Write B, I, E or O for a piece that begins, continues, ends or is a word.",
)
@option("--inline", type=text, metavar="MARK", help="Write each piece, this mark, and its tag.")
@option("--alignments", metavar="FILE", help="Link all the pieces of words that are linked as 0-1.")
@option(
    "--to",
    type=click.Choice(["pieces", "words"]),
    default="pieces",
    help="What the written alignments link.",
)
@output_option
@option(
    "-c", "--codes", metavar="FILE", help="The tokenizer file, or codes, that wrote the pieces."
)
@separator_option("-s")
@option("--raw", is_flag=True, help="The pieces are of raw text.")
def carry(
    pieces: tuple[str, ...],
    tags: str | None,
    positions: bool,
    inline: str | None,
    alignments: str | None,
    to: str,
    output: str,
    codes: str | None,
    separator: str,
    raw: bool,
) -> None:
    """Move tags or alignments from words to their pieces.

    \b
    Example:
      subword-tools carry --pieces train.bpe.en --tags train.pos.en --inline '|'
    """
    subword_tools.carry(
        [source(path) for path in pieces],
        destination(output),
        tags=optional_source(tags),
        positions=positions,
        alignments=optional_source(alignments),
        inline=inline,
        to=to,
        codes=optional_source(codes),
        separator=given_separator(separator),
        raw=raw,
    )
