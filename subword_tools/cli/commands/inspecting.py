"""The commands that show what a text holds and how BPE cuts it: stats, sweep, explain and trace."""

import os
from functools import partial
from typing import Any

import click

import subword_tools
from subword_tools.analysis.plots import checked_format, draw
from subword_tools.analysis.tracing import DEFAULT_MERGES, TIE_RULES, read_words
from subword_tools.cli import reports
from subword_tools.cli.options.inputs_to_count import (
    count_files,
    count_list_options,
    count_together,
)
from subword_tools.cli.options.model_files import (
    codes_options,
    load_codes,
    load_segmenter,
    never_split_options,
    optional_segmenter,
    raw_option,
    segmenting_options,
)
from subword_tools.cli.options.texts import (
    Reading,
    input_option,
    output_option,
    reading_options,
    scheduler_option,
)
from subword_tools.cli.parser import combine, command, option, text
from subword_tools.cli.streams import optional_source, source, write_together
from subword_tools.cli.tables import printable
from subword_tools.files.reading.inputs import name_of

report_options = combine(
    option("--json", "as_json", is_flag=True, help="Write JSON, not a table."),
    option("--plot", metavar="FILE", help="Also draw the curves, as .png or .svg."),
)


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
            words = subword_tools.statistics_per_file(texts, **options)
            for file, path in zip(words["files"], input, strict=True):
                file["name"] = os.fsencode(path).decode(errors="replace")
        else:
            count = partial(count_together, input, reading)
            words = subword_tools.statistics(count, **options)
        report = reports.json_line(words) if as_json else reports.statistics_tables(words)
        write(report.encode())
        if test:
            write_unknown(bytes(words["test"]["oov"]))
        if plot_format:
            write_plot(draw(words, plot_format))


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
        report = reports.json_line(result) if as_json else reports.sweep_table(result)
        write(report.encode())
        if plot_format:
            write_plot(draw(result, plot_format))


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
        write("\n".join(map(reports.explanation_table, explanations)).encode())


@command
@input_option
@output_option
@option("--word-start", type=text, metavar="TEXT", help="A marker to write before each word.")
@option("--word-end", type=text, metavar="TEXT", help="A marker to write after each word.")
@option(
    "--lexicon-size",
    type=click.IntRange(min=0),
    metavar="N",
    help="Stop when the lexicon has this many tokens.",
)
@option(
    "-m",
    "--merges",
    type=click.IntRange(min=0),
    metavar="N",
    show_default=f"{DEFAULT_MERGES}, without --lexicon-size",
    help="Stop after this many merges.",
)
@option(
    "--ties",
    type=click.Choice(list(TIE_RULES)),
    default="heap",
    help="Of equally frequent pairs, take the root of a heap, or the first to occur.",
)
@option("--apply", type=text, metavar="TEXT", help="Then segment this text with the tokens.")
@reading_options
def trace(
    input: tuple[str, ...],
    output: str,
    word_start: str | None,
    word_end: str | None,
    lexicon_size: int | None,
    merges: int | None,
    ties: str,
    apply: str | None,
    reading: Reading,
) -> None:
    """Show each step of BPE on a short text, as courses teach it.

    \b
    Example:
      echo le lapin lit la lettre | subword-tools trace --word-start _ --merges 5
    """
    with reading.inputs([source(path) for path in input], "reading") as texts:
        words = read_words(texts)
    if not words:
        raise subword_tools.BpeError(
            f"{name_of(texts[0])}: no words to trace; check that the input is not empty"
        )
    if apply is not None:
        apply = " ".join(
            read_words([subword_tools.Input(apply.split("\n"), word_regex=reading.word_regex)])
        )
    # The leading space keeps a U+FEFF in the first word from being read as a byte order mark.
    line = " " + " ".join(words)
    result = subword_tools.trace(
        [line],
        merges,
        lexicon_size=lexicon_size,
        word_start=word_start or "",
        word_end=word_end or "",
        ties=ties,
        apply=apply,
    )
    with write_together(output) as (write,):
        for number, step in enumerate(result["steps"]):
            write(reports.trace_step(number, step).encode())
        if result["applied"] is not None:
            between = " " if word_start or word_end else "|"  # with no marker, pieces hold spaces
            applied = printable(between.join(result["applied"]))
            write(f"\n{applied}\n".encode())
