"""The command `sweep`, which compares numbers of merges."""

import click

import subword_tools
from subword_tools.analysis.plots import checked_format, draw
from subword_tools.analysis.sweeping import ENOUGH, MOST_RARE, Sweep
from subword_tools.cli.options.inputs_to_count import (
    count_list_options,
    count_together,
    json_line,
    report_options,
)
from subword_tools.cli.options.model_files import (
    codes_options,
    load_codes,
    never_split_options,
    raw_option,
)
from subword_tools.cli.options.texts import (
    Reading,
    input_option,
    output_option,
    reading_options,
    scheduler_option,
)
from subword_tools.cli.parser import command, option
from subword_tools.cli.streams import optional_source, write_together
from subword_tools.cli.tables import table


@command
@input_option
@output_option
@codes_options(required=True)
@option(
    "-m",
    "--merges",
    type=click.IntRange(min=0),
    multiple=True,
    metavar="N...",
    show_default="all, half of them, a quarter and so on",
    help="The sizes to compare.",
)
@raw_option
@never_split_options()
@report_options
@count_list_options
@scheduler_option
@reading_options
def sweep(
    input: tuple[str, ...],
    output: str,
    codes: str,
    codes_version: str | None,
    raw: bool,
    glossaries: tuple[str, ...],
    protect: str | None,
    merges: tuple[int, ...],
    as_json: bool,
    plot: str | None,
    reading: Reading,
) -> None:
    """Compare numbers of merges, from one codes file, and suggest one.

    \b
    Example:
      subword-tools sweep -c codes -i train.txt --merges 4000 8000 16000 32000
    """
    plot_format = None if plot is None else checked_format(plot)
    loaded = load_codes(codes, codes_version, raw=raw)
    with write_together(output, plot) as (write, write_plot):
        words = count_together(input, reading, loaded.spelling)
        result = subword_tools.sweep(
            words,
            loaded,
            merges,
            glossaries=glossaries,
            protect=optional_source(protect),
            workers=reading.num_workers,
        )
        report = json_line(result) if as_json else f"{_sizes(result)}\n{_advice(result)}\n"
        write(report.encode())
        if plot_format:
            write_plot(draw(result, plot_format))


def _sizes(result: Sweep) -> str:
    """Return a table with a row for each number of merges."""
    heading = ["merges", "distinct pieces", "pieces", "per word", f"seen < {ENOUGH} times"]
    if result["merged_only"]:
        heading.append("of merged pieces")
    rows = [heading]
    for size in result["sizes"]:
        row = [
            f"{size['merges']:,}",
            f"{size['types']:,}",
            f"{size['tokens']:,}",
            f"{size['pieces_per_word']:.2f}",
            f"{size['rare_share']:.1%}",
        ]
        if result["merged_only"]:
            rare_share = size["merged_rare_share"]
            row.append("" if rare_share is None else f"{rare_share:.1%}")
        rows.append(row)
    return table(rows, ">" * len(heading))


def _advice(result: Sweep) -> str:
    """Return the sentences that suggest a number of merges, or say why none is suggested."""
    rule = f"{1 - MOST_RARE:.0%} of distinct pieces occur {ENOUGH} times or more"
    suggested = result["suggested"]
    if suggested is None:
        return (
            f"At none of these sizes do {rule}, even among merged pieces alone.\n"
            "Try smaller sizes with --merges, or more text."
        )
    largest = result["sizes"][-1]["merges"]
    more = " More merges may pass too." if suggested == largest else ""
    if result["merged_only"]:
        return (
            f"At none of these sizes do {rule}, so the rule is applied to merged pieces alone.\n"
            f"Suggested: {suggested} merges. See also --character-coverage.{more}"
        )
    return f"Suggested: {suggested} merges, the largest of these sizes at which {rule}.{more}"
