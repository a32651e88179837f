"""The command `stats`, which reports on the words and pieces of a text."""

import os
from collections.abc import Callable, Mapping
from functools import partial
from itertools import zip_longest
from typing import Any

import click

from subword_tools import statistics, statistics_per_file
from subword_tools.analysis.plots import checked_format, draw
from subword_tools.analysis.statistics import share
from subword_tools.cli.options.inputs_to_count import (
    count_files,
    count_list_options,
    count_together,
    json_line,
    report_options,
)
from subword_tools.cli.options.model_files import (
    optional_segmenter,
    segmenting_options,
)
from subword_tools.cli.options.texts import (
    Reading,
    input_option,
    output_option,
    reading_options,
    scheduler_option,
)
from subword_tools.cli.parser import command, option
from subword_tools.cli.streams import write_together
from subword_tools.cli.tables import table

Figures = Mapping[str, Any]  # a `Statistics` of the library, or a part of one


@command
@input_option
@output_option
@option(
    "--test",
    multiple=True,
    metavar="FILE...",
    help="Held-out text, to find unknown words in. It is a count list if the input is.",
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
@option("--per-file", is_flag=True, help="Give a column for each input.")
@report_options
@segmenting_options(required=False)
@count_list_options
@scheduler_option
@reading_options
def stats(
    input: tuple[str, ...],
    output: str,
    test: tuple[str, ...],
    list_oov: str | None,
    top: tuple[int, ...],
    most_frequent: int,
    per_file: bool,
    as_json: bool,
    plot: str | None,
    reading: Reading,
    **segmenting: Any,
) -> None:
    """Count words, rare words and unknown words; with codes, pieces too.

    \b
    Example:
      subword-tools stats -i train.txt --test dev.txt -c codes
    """
    if list_oov is not None and not test:
        raise click.UsageError("--list-oov needs --test")
    plot_format = None if plot is None else checked_format(plot)
    segmenter = optional_segmenter(**segmenting)
    with write_together(output, list_oov, plot) as (write, write_unknown, write_plot):
        held_out = partial(count_together, test, reading)
        options: dict[str, Any] = {
            "test": held_out if test else None,
            "segmenter": segmenter,
            "top": top,
            "most_frequent": most_frequent,
            "workers": reading.num_workers,
        }
        if per_file:
            texts = partial(count_files, input, reading)
            words = statistics_per_file(texts, **options)
            for file, path in zip(words["files"], input, strict=True):
                file["name"] = os.fsencode(path).decode(errors="replace")
        else:
            text = partial(count_together, input, reading)
            words = statistics(text, **options)
        report = json_line(_for_json(words)) if as_json else _report(words)
        write(report.encode())
        if test:
            write_unknown(bytes(words["test"]["oov"]))
        if plot_format:
            write_plot(draw(words, plot_format))


def _for_json(figures: Figures) -> Figures:
    """Return the figures without the curve and the unknown words, which have their own files."""
    shown: dict[str, Any] = {}
    for key, value in figures.items():
        if key in ("test", "pieces"):
            shown[key] = _for_json(value)
        elif key == "files":
            shown[key] = [_for_json(file) for file in value]
        elif key not in ("curve", "oov"):
            shown[key] = value
    return shown


def _report(words: Figures) -> str:
    """Return the figures as tables for a person to read."""
    if "files" in words:
        return _report_per_file(words["files"])
    by_unit = {"words": words}
    if "pieces" in words:
        by_unit["pieces"] = words["pieces"]
    return _totals(["", *by_unit], list(by_unit.values())) + _most_frequent(by_unit)


def _report_per_file(files: list[Figures]) -> str:
    """Return a table of words and, with codes, one of pieces. Each has a column for each file."""
    names = [file["name"] for file in files]
    report = _totals(["words", *names], files)
    if "pieces" in files[0]:
        pieces = [file["pieces"] for file in files]
        report += "\n" + _totals(["pieces", *names], pieces)
    return report


def _totals(heading: list[str], columns: list[Figures]) -> str:
    """Return a table with a row for each figure that any of the columns has."""
    rows = [heading]

    def add_row(label: str, needs: str, cell: Callable[[Figures], str]) -> None:
        """Add a row, with a cell in each column that has the key `needs`, unless none has."""
        if any(needs in column for column in columns):
            cells = [cell(column) if needs in column else "" for column in columns]
            rows.append([label, *cells])

    add_row("total", "tokens", lambda f: f"{f['tokens']:,}")
    add_row("longer than the shortest", "length_ratio", lambda f: f"{f['length_ratio'] - 1:.1%}")
    add_row("distinct", "types", lambda f: f"{f['types']:,}")
    add_row("seen once", "hapaxes", lambda f: _with_share(f, "hapaxes", "types"))
    for top in columns[0]["coverage"]:
        shares = [f"{column['coverage'][top]:.1%}" for column in columns]
        rows.append([f"text covered by the top {top:,}", *shares])
    add_row("pieces per word", "pieces_per_word", lambda f: f"{f['pieces_per_word']:.2f}")
    add_row("held out, total", "test", lambda f: f"{f['test']['tokens']:,}")
    add_row("  out of vocabulary", "test", lambda f: _with_share(f["test"], "oov_tokens", "tokens"))
    add_row("held out, distinct", "test", lambda f: f"{f['test']['types']:,}")
    add_row("  out of vocabulary", "test", lambda f: _with_share(f["test"], "oov_types", "types"))
    return table(rows, "<" + ">" * len(columns))


def _with_share(figures: Figures, part: str, whole: str) -> str:
    """Return the figure named `part` with its share of the one named `whole`: "1,200 (4.0%)"."""
    return f"{figures[part]:,} ({share(figures[part], figures[whole]):.1%})"


def _most_frequent(by_unit: Mapping[str, Figures]) -> str:
    """Return a table of the most frequent words, with the most frequent pieces beside them."""
    rankings = [figures["most_frequent"] for figures in by_unit.values()]
    if not any(rankings):
        return ""
    heading = ["rank"]
    for unit in by_unit:
        heading += [unit, "count"]
    rows = [heading]
    for rank, entries in enumerate(zip_longest(*rankings, fillvalue=("", 0)), start=1):
        row = [str(rank)]
        for text, count in entries:
            row += [text, f"{count:,}" if text else ""]
        rows.append(row)
    return "\n" + table(rows, ">" + "<>" * len(rankings))
