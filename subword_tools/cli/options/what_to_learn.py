"""The options that say what to learn, with the progress bar and the log of merges."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

import click

from subword_tools.cli.messages import say
from subword_tools.cli.options.model_files import never_split_options
from subword_tools.cli.parser import combine, option, was_given
from subword_tools.cli.progress import bar, bars_are_shown
from subword_tools.cli.streams import optional_source
from subword_tools.errors import warn
from subword_tools.learning.codes_learning import DEFAULT_MERGES


@contextmanager
def arguments_to_learn(
    temperature: float,
    symbols: int | None,
    verbose: bool,
    continue_from: str | None,
    protect: str | None,
    **others: Any,
) -> Iterator[dict[str, Any]]:
    """Turn the options of learn-bpe into keyword arguments for `learn`, and yield them.

    Meanwhile, a progress bar counts the merges. The `others` are passed on as they are.
    """
    if others["vocab_size"] and not was_given("symbols"):
        symbols = None  # --vocab-size replaces the default of -s
    if others["vocab_size"] and temperature != 1 and others["character_coverage"] < 1:
        warn(
            "--character-coverage follows the --temperature here but not in export, so the "
            "export can miss --vocab-size; give export a higher coverage to keep more"
        )
    with reporting_merges(symbols, verbose) as on_merge:
        yield {
            "merges": symbols,
            "continue_from": optional_source(continue_from),
            "protect": optional_source(protect),
            "on_merge": on_merge,
            **others,
        }


@contextmanager
def reporting_merges(
    expected: int | None, verbose: bool
) -> Iterator[Callable[[int, str, str, int], None] | None]:
    """Yield a function to call after each merge, which logs it and advances a progress bar.

    It is None if neither is shown. The bar appears with the first merge, so that it does not
    overlap the bar for reading.
    """
    with ExitStack() as stack:
        start_bar_once = cache(lambda: stack.enter_context(bar("merging", expected, " merges")))

        def report(rank: int, left: str, right: str, frequency: int) -> None:
            advance = start_bar_once()
            if verbose:
                say(f"pair {rank}: {left} {right} -> {left}{right} (frequency {frequency})")
            if advance:
                advance(1)

        yield report if verbose or bars_are_shown() else None


verbose_option = option("-v", "--verbose", is_flag=True, inherited=True, help="Log each merge.")

coverage_option = option(
    "--character-coverage",
    type=click.FloatRange(0, 1, min_open=True),
    default=1.0,
    metavar="P",
    rare=True,
    help="Keep only the most frequent characters, enough to make up this share of the text.",
)

learning_options = combine(
    option(
        "-s",
        "--symbols",
        type=click.IntRange(min=0),
        default=DEFAULT_MERGES,
        metavar="N",
        inherited=True,
        help="How many merges to learn.",
    ),
    option(
        "--vocab-size",
        type=click.IntRange(min=1),
        metavar="N",
        help="In place of -s: learn until the complete vocabulary has this many entries.",
    ),
    option(
        "--raw",
        is_flag=True,
        help="For text as people write it: split off punctuation, so that it comes back exactly.",
    ),
    option(
        "--fold-case",
        is_flag=True,
        help="As --raw, and write words in lower case after a piece that restores them.",
    ),
    option(
        "--min-frequency",
        type=int,
        default=2,
        metavar="N",
        inherited=True,
        help="Stop when no pair is this frequent.",
    ),
    option(
        "-t",
        "--total-symbols",
        is_flag=True,
        inherited=True,
        rare=True,
        help="Count the characters, inside words and at their ends, towards --symbols.",
    ),
    verbose_option,
    option(
        "--continue-from",
        metavar="CODES",
        rare=True,
        help="Write these codes first, and learn more merges on the text as they segment it.",
    ),
    option(
        "--temperature",
        type=float,
        default=1.0,
        metavar="T",
        rare=True,
        help="Above 1, give the smaller inputs more weight.",
    ),
    coverage_option,
    never_split_options(),
)
