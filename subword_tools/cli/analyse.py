"""The commands that measure a corpus: stats and sweep."""

import json
import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import chain, zip_longest
from typing import Any

import click

from subword_tools import BpeError, Vocabulary
from subword_tools.analysis import sweep as sweeping
from subword_tools.analysis.statistics import Statistics, share
from subword_tools.cli.command import command, option
from subword_tools.cli.counting import Tables, count_all, table_options
from subword_tools.cli.layout import table
from subword_tools.cli.model import Model, codes_options, load_codes, model_options
from subword_tools.cli.options import combine, input_option, output_option
from subword_tools.cli.reading import Reading, reading_options, scheduler_option
from subword_tools.cli.streams import write_together

Figures = Mapping[str, Any]

report_options = combine(
    option("--json", "as_json", is_flag=True, help="Write JSON, not a table."),
    option("--plot", metavar="FILE", help="Also draw the curves, as .png or .svg."),
)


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
@model_options(required=False)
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
    model: Model,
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
    plot_format = _prepare_plot(plot)
    segmenter = model.optional_segmenter()
    with write_together(output, list_oov, plot) as (write, write_unknown, write_plot):
        train = _some_words(input, reading, tables)
        held_out = _some_words(test, reading, tables) if test else None
        units = {"words": Statistics(train, held_out)}
        if segmenter:
            pieces_of = partial(segmenter.count_pieces, workers=reading.num_workers)
            units["pieces"] = Statistics(pieces_of(train), held_out and pieces_of(held_out))
        figures = {name: unit.figures(top, most_frequent) for name, unit in units.items()}
        if segmenter:
            tokens = figures["pieces"]["tokens"], figures["words"]["tokens"]
            figures["pieces"]["pieces_per_word"] = share(*tokens)

        if as_json:
            write(_json({**figures.pop("words"), **figures}))
        else:
            write((_totals(figures) + _most_frequent(figures)).encode())
        write_unknown(bytes(units["words"].unknown))
        if plot_format:
            from subword_tools.analysis.plots import plot_statistics

            write_plot(plot_statistics({n: u.distribution for n, u in units.items()}, plot_format))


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
@report_options
@table_options
@scheduler_option
@reading_options
def sweep(
    input: tuple[str, ...],
    output: str,
    codes: str,
    codes_version: str | None,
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
    plot_format = _prepare_plot(plot)
    loaded = load_codes(codes, codes_version)
    with write_together(output, plot) as (write, write_plot):
        words = _some_words(input, reading, tables)
        sizes = sweeping.sweep(words, loaded, merges, reading.num_workers)
        suggested = sweeping.suggest(sizes)
        if as_json:
            write(_json({"sizes": [size._asdict() for size in sizes], "suggested": suggested}))
        else:
            write(_sizes(sizes, suggested).encode())
        if plot_format:
            from subword_tools.analysis.plots import plot_sweep

            write_plot(plot_sweep(sizes, plot_format))


def _prepare_plot(path: str | None) -> str | None:
    """Its format. A missing matplotlib fails now, before the long work."""
    if path is None:
        return None
    suffix = os.path.splitext(path)[1].lower()
    if suffix not in (".png", ".svg"):
        raise click.UsageError("--plot needs a name that ends in .png or .svg")
    import subword_tools.analysis.plots  # noqa: F401

    return suffix[1:]


def _some_words(paths: Sequence[str], reading: Reading, tables: Tables) -> Vocabulary:
    words = count_all(paths, reading, tables)
    if not words:
        raise BpeError(f"{words._name}: no words to measure; check that the input is not empty")
    return words


def _json(figures: Figures) -> bytes:
    return json.dumps(figures, ensure_ascii=False).encode() + b"\n"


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


def _sizes(sizes: Sequence[sweeping.Size], suggested: int | None) -> str:
    rows = [["merges", "distinct pieces", "pieces", "per word", f"seen < {sweeping.ENOUGH} times"]]
    for merges, types, tokens, per_word, rare in sizes:
        rows.append([f"{merges:,}", f"{types:,}", f"{tokens:,}", f"{per_word:.2f}", f"{rare:.1%}"])
    rule = f"{1 - sweeping.MOST_RARE:.0%} of distinct pieces occur {sweeping.ENOUGH} times or more"
    advice = f"Suggested: {suggested} merges, the largest of these sizes at which {rule}."
    if suggested is None:
        advice = f"At none of these sizes do {rule}."
    elif suggested == sizes[-1].merges:
        advice += " More merges may pass too."
    return f"{table(rows, '>>>>>')}\n{advice}\n"
