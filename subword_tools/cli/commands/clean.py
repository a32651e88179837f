"""The command `clean`, which drops bad pairs from a parallel corpus."""

from typing import Any

import click

import subword_tools
from subword_tools.cli.messages import say
from subword_tools.cli.options.model_files import (
    optional_segmenter,
    segmenting_options,
)
from subword_tools.cli.options.rewriting import check_output_dir, output_dir_option
from subword_tools.cli.options.texts import Reading, input_option, output_option, reading_options
from subword_tools.cli.parser import command, option
from subword_tools.cli.streams import destination, source
from subword_tools.corpus.batches import make_folder, outputs_in

_REASONS = {
    "empty": "with an empty side",
    "too_short": "under --min-length",
    "too_long": "over --max-length",
    "ratio": "over --max-ratio",
    "excluded": "in a test set",
    "repeated": "repeated",
}


@command
@input_option
@option("--along", multiple=True, metavar="FILE...", help="Keep these in step, unmeasured.")
@output_option
@output_dir_option
@option(
    "--min-length",
    type=click.IntRange(min=0),
    default=1,
    metavar="N",
    help="The fewest words that a side may have or, with --codes, pieces.",
)
@option("--max-length", type=click.IntRange(min=0), metavar="N", help="The most it may have.")
@option("--max-ratio", type=float, metavar="R", help="The longest side's limit, over the shortest.")
@option("--unique", is_flag=True, help="Keep only the first of equal pairs.")
@option(
    "--exclude",
    multiple=True,
    metavar="FILE...",
    help="Drop pairs that have a side in these test sets.",
)
@option("--kept-lines", metavar="FILE", help="Write the numbers of the kept lines here.")
@segmenting_options(required=False)
@reading_options
def clean(
    input: tuple[str, ...],
    along: tuple[str, ...],
    output: str,
    output_dir: str | None,
    min_length: int,
    max_length: int | None,
    max_ratio: float | None,
    unique: bool,
    exclude: tuple[str, ...],
    kept_lines: str | None,
    reading: Reading,
    **segmenting: Any,
) -> None:
    """Drop empty, long, uneven or repeated pairs from all files together.

    \b
    Example:
      subword-tools clean -i train.en train.de --output-dir clean --max-length 250 --max-ratio 1.5
    """
    check_output_dir(output_dir, len(input) + len(along) > 1, "several files")
    if kept_lines == output == "-" and not output_dir:
        raise click.UsageError("the text goes to standard output, so name a file for --kept-lines")
    segmenter = optional_segmenter(**segmenting)
    sources = [source(path) for path in input + along]
    with reading.inputs(sources, "cleaning", "" if output_dir else output) as files:
        outputs = [output]
        if output_dir:
            outputs = outputs_in(output_dir, files)
            make_folder(output_dir)
        result = subword_tools.clean(
            files[: len(input)],
            map(destination, outputs),
            along=files[len(input) :],
            min_length=min_length,
            max_length=max_length,
            max_ratio=max_ratio,
            unique=unique,
            exclude=[
                subword_tools.Input(source(path), word_regex=reading.word_regex) for path in exclude
            ],
            segmenter=segmenter,
            kept_lines=None if kept_lines is None else destination(kept_lines),
            workers=reading.num_workers,
        )
    summary = f"kept {result['kept']} of {result['lines']}"
    reasons = [f"{count} {_REASONS[rule]}" for rule, count in result["dropped"].items()]
    if reasons:
        summary += "; dropped " + ", ".join(reasons)
    say(summary)
