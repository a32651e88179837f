"""The command `explain`, which shows the merges that cut a word."""

from typing import Any

import click

import subword_tools
from subword_tools.analysis.explaining import Explanation
from subword_tools.cli.options.model_files import (
    load_segmenter,
    segmenting_options,
)
from subword_tools.cli.options.texts import output_option
from subword_tools.cli.parser import command, text
from subword_tools.cli.streams import write_together
from subword_tools.cli.tables import printable, table


@command
@click.argument("words", nargs=-1, required=True, type=text, metavar="WORD...")
@output_option
@segmenting_options(required=True)
def explain(words: tuple[str, ...], output: str, **segmenting: Any) -> None:
    """Show how codes cut each word, merge by merge.

    \b
    Example:
      subword-tools explain -c codes lowest
    """
    segmenter = load_segmenter(**segmenting)
    explanations = subword_tools.explain(" ".join(words), segmenter)
    if not explanations:
        raise click.UsageError("WORD is empty")
    with write_together(output) as (write,):
        write("\n".join(map(_shown, explanations)).encode())


def _shown(word: Explanation) -> str:
    """Return a word, and under it a table with a row for each step from characters to pieces."""
    rows = []
    for token in word["tokens"]:
        rows.append(("  start", "", " ".join(token["start"])))
        for rank, pair, symbols in token["rounds"]:
            rows.append((f"  rank {rank}", " ".join(pair), " ".join(symbols)))
    for piece, parts in word["unknown"]:
        rows.append(("  unknown", piece, parts))
    rows.append(("  pieces", "", word["pieces"]))
    return printable(word["word"]) + "\n" + table(rows, "<<<")
