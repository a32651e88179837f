import os
from collections.abc import Callable, Mapping
from itertools import chain, zip_longest
from typing import Any

import click

from subword_tools import statistics, statistics_per_file
from subword_tools.analysis.plots import checked_format, draw
from subword_tools.analysis.statistics import share
from subword_tools.cli.options.applying import Reserved, reserved_options
from subword_tools.cli.options.codes import Segmenting, segmenting_options
from subword_tools.cli.options.counting import Tables, count_files, count_together, table_options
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
@option("--per-file", is_flag=True, since=(1, 1), help="Give a column for each input.")
@report_options
@segmenting_options(required=False)
@reserved_options(since=(1, 1))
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
    per_file: bool,
    reserved: Reserved,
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
    segmenter = segmenting.optional_segmenter(**reserved.arguments())
    with write_together(output, list_oov, plot) as (write, write_unknown, write_plot):
        raw = bool(segmenter and settings_of(segmenter).codes.raw)
        options: dict[str, Any] = {
            "test": count_together(test, reading, tables, with_gaps=raw) if test else None,
            "segmenter": segmenter,
            "top": top,
            "most_frequent": most_frequent,
            "workers": reading.num_workers,
        }
        if per_file:
            words = statistics_per_file(count_files(input, reading, tables, raw), **options)
            for file, path in zip(words["files"], input, strict=True):
                file["name"] = os.fsencode(path).decode(errors="replace")
        else:
            words = statistics(count_together(input, reading, tables, raw), **options)
        write((json_line(_for_json(words)) if as_json else _report(words)).encode())
        if test:
            write_unknown(bytes(words["test"]["oov"]))
        if plot_format:
            write_plot(draw(words, plot_format))


def _for_json(figures: Figures) -> Figures:
    """Without the two long lists, which --plot and --list-oov write."""
    shown = {key: value for key, value in figures.items() if key not in ("curve", "oov")}
    shown |= {key: _for_json(shown[key]) for key in ("test", "pieces") if key in shown}
    return shown | ({"files": [*map(_for_json, shown["files"])]} if "files" in shown else {})


def _report(words: Figures) -> str:
    units = {"words": words} | ({"pieces": words["pieces"]} if "pieces" in words else {})
    if "files" not in words:
        return _totals(["", *units], [*units.values()]) + _most_frequent(units)
    files, names = words["files"], [file["name"] for file in words["files"]]
    columns = {unit: [file.get(unit, file) for file in files] for unit in units}
    return "\n".join(_totals([unit, *names], columns[unit]) for unit in units)


def _totals(heading: list[str], columns: list[Figures]) -> str:
    rows = [heading]

    def add(label: str, cell: Callable[[Figures], str], key: str = "tokens") -> None:
        if any(key in figures for figures in columns):
            rows.append([label, *(cell(figures) if key in figures else "" for figures in columns)])

    def part_of(whole: Figures, part: str, key: str) -> str:
        return f"{whole[part]:,} ({share(whole[part], whole[key]):.1%})"

    add("total", lambda f: f"{f['tokens']:,}")
    add("longer than the shortest", lambda f: f"{f['length_ratio'] - 1:.1%}", "length_ratio")
    add("distinct", lambda f: f"{f['types']:,}")
    add("seen once", lambda f: part_of(f, "hapaxes", "types"))
    for top in columns[0]["coverage"]:
        shares = (f"{f['coverage'][top]:.1%}" for f in columns)
        rows.append([f"text covered by the top {top:,}", *shares])
    add("pieces per word", lambda f: f"{f['pieces_per_word']:.2f}", "pieces_per_word")
    add("held out, total", lambda f: f"{f['test']['tokens']:,}", "test")
    add("  out of vocabulary", lambda f: part_of(f["test"], "oov_tokens", "tokens"), "test")
    add("held out, distinct", lambda f: f"{f['test']['types']:,}", "test")
    add("  out of vocabulary", lambda f: part_of(f["test"], "oov_types", "types"), "test")
    return table(rows, "<" + ">" * len(columns))


def _most_frequent(figures: Mapping[str, Figures]) -> str:
    lists = [f["most_frequent"] for f in figures.values()]
    rows = [["rank", *(cell for name in figures for cell in (name, "count"))]]
    for rank, entries in enumerate(zip_longest(*lists), 1):
        cells = [(entry[0], f"{entry[1]:,}") if entry else ("", "") for entry in entries]
        rows.append([str(rank), *chain(*cells)])
    return "\n" + table(rows, "><><>") if any(lists) else ""
