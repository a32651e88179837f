import click

import subword_tools
from subword_tools.analysis.plots import checked_format, draw
from subword_tools.analysis.sweep import ENOUGH, MOST_RARE, Sweep
from subword_tools.cli.options.codes import codes_options, load_codes, raw_option
from subword_tools.cli.options.counting import Tables, count_together, table_options
from subword_tools.cli.options.files import input_option, output_option
from subword_tools.cli.options.reading import Reading, reading_options, scheduler_option
from subword_tools.cli.options.reports import json_line, report_options
from subword_tools.cli.parser import command, option
from subword_tools.cli.streams import write_together
from subword_tools.cli.tables import table


@command("sweep")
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
@report_options
@table_options
@scheduler_option
@reading_options
def sweep(
    input: tuple[str, ...],
    output: str,
    codes: str,
    codes_version: str | None,
    raw: bool,
    merges: tuple[int, ...],
    as_json: bool,
    plot: str | None,
    tables: Tables,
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
        words = count_together(input, reading, tables, with_gaps=loaded.raw)
        result = subword_tools.sweep(words, loaded, merges, workers=reading.num_workers)
        write((json_line(result) if as_json else f"{_sizes(result)}\n{_advice(result)}\n").encode())
        if plot_format:
            write_plot(draw(result, plot_format))


def _sizes(result: Sweep) -> str:
    row = "{merges:,} {types:,} {tokens:,} {pieces_per_word:.2f} {rare_share:.1%}"
    heading = ["merges", "distinct pieces", "pieces", "per word", f"seen < {ENOUGH} times"]
    return table([heading, *(row.format_map(size).split() for size in result["sizes"])], ">>>>>")


def _advice(result: Sweep) -> str:
    rule = f"{1 - MOST_RARE:.0%} of distinct pieces occur {ENOUGH} times or more"
    if (suggested := result["suggested"]) is None:
        return f"At none of these sizes do {rule}."
    more = " More merges may pass too." if suggested == result["sizes"][-1]["merges"] else ""
    return f"Suggested: {suggested} merges, the largest of these sizes at which {rule}.{more}"
