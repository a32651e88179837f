from collections.abc import Callable, Mapping
from itertools import chain, zip_longest
from typing import Any

import click

from subword_tools import statistics
from subword_tools.analysis.plots import checked_format, draw
from subword_tools.analysis.statistics import share
from subword_tools.cli.options.codes import Segmenting, segmenting_options
from subword_tools.cli.options.counting import Tables, count_together, table_options
from subword_tools.cli.options.files import input_option, output_option
from subword_tools.cli.options.reading import Reading, reading_options, scheduler_option
from subword_tools.cli.options.reports import json_line, report_options
from subword_tools.cli.parser import command, option
from subword_tools.cli.streams import write_together
from subword_tools.cli.tables import table
from subword_tools.segment.segmenter import settings_of

Figures = Mapping[str, Any]


@command("stats")
@input_option
@output_option
@option(
    "--test",
    multiple=True,
    metavar="FILE...",
    help="Held-out text, to find unknown words in. It is a table if the input is.",
)
@option("--list-oov", metavar="FILE", help="Write the unknown words here, with their counts.")
@option(
    "--top",
    type=click.IntRange(min=0),
    multiple=True,
    default=[50000],
    metavar="N...",
    help="Give the share of the text that the N most frequent words cover.",
)
@option(
    "--most-frequent",
    type=click.IntRange(min=0),
    default=10,
    metavar="N",
    rare=True,
    help="How many of the most frequent words to name.",
)
@report_options
@segmenting_options(required=False)
@table_options
@scheduler_option
@reading_options
def stats(
    input: tuple[str, ...],
    output: str,
    test: tuple[str, ...],
    list_oov: str | None,
    top: tuple[int, ...],
    most_frequent: int,
    as_json: bool,
    plot: str | None,
    segmenting: Segmenting,
    tables: Tables,
    reading: Reading,
) -> None:
    """Count words, rare words and unknown words; with codes, pieces too.

    \b
    Example:
      subword-tools stats -i train.txt --test dev.txt -c codes
    """
    if list_oov is not None and not test:
        raise click.UsageError("--list-oov needs --test")
    plot_format = None if plot is None else checked_format(plot)
    segmenter = segmenting.optional_segmenter()
    with write_together(output, list_oov, plot) as (write, write_unknown, write_plot):
        raw = bool(segmenter and settings_of(segmenter).codes.raw)
        words = statistics(
            count_together(input, reading, tables, with_gaps=raw),
            test=count_together(test, reading, tables, with_gaps=raw) if test else None,
            segmenter=segmenter,
            top=top,
            most_frequent=most_frequent,
            workers=reading.num_workers,
        )
        units = {"words": words, "pieces": words["pieces"]} if segmenter else {"words": words}
        report = json_line(_for_json(words)) if as_json else _totals(units) + _most_frequent(units)
        write(report.encode())
        if test:
            write_unknown(bytes(words["test"]["oov"]))
        if plot_format:
            write_plot(draw(words, plot_format))


def _for_json(figures: Figures) -> Figures:
    """Without the two long lists, which --plot and --list-oov write."""
    return {
        key: _for_json(value) if key in ("test", "pieces") else value
        for key, value in figures.items()
        if key not in ("curve", "oov")
    }


def _totals(figures: Mapping[str, Figures]) -> str:
    rows = [["", *figures]]

    def add(label: str, cell: Callable[[Figures], str]) -> None:
        rows.append([label, *map(cell, figures.values())])

    def part_of(whole: Figures, part: str, key: str) -> str:
        return f"{whole[part]:,} ({share(whole[part], whole[key]):.1%})"

    add("total", lambda f: f"{f['tokens']:,}")
    add("distinct", lambda f: f"{f['types']:,}")
    add("seen once", lambda f: part_of(f, "hapaxes", "types"))
    for top in figures["words"]["coverage"]:
        shares = (f"{f['coverage'][top]:.1%}" for f in figures.values())
        rows.append([f"text covered by the top {top:,}", *shares])
    if "pieces" in figures:
        rows.append(["pieces per word", "", f"{figures['pieces']['pieces_per_word']:.2f}"])
    if "test" in figures["words"]:
        add("held out, total", lambda f: f"{f['test']['tokens']:,}")
        add("  out of vocabulary", lambda f: part_of(f["test"], "oov_tokens", "tokens"))
        add("held out, distinct", lambda f: f"{f['test']['types']:,}")
        add("  out of vocabulary", lambda f: part_of(f["test"], "oov_types", "types"))
    return table(rows, "<>>")


def _most_frequent(figures: Mapping[str, Figures]) -> str:
    lists = [f["most_frequent"] for f in figures.values()]
    rows = [["rank", *(cell for name in figures for cell in (name, "count"))]]
    for rank, entries in enumerate(zip_longest(*lists), 1):
        cells = [(entry[0], f"{entry[1]:,}") if entry else ("", "") for entry in entries]
        rows.append([str(rank), *chain(*cells)])
    return "\n" + table(rows, "><><>") if any(lists) else ""
