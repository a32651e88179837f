"""The options that say what to learn, with the progress bar and the log of merges."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import Any

import click

from subword_tools.cli.messages import say
from subword_tools.cli.options.applying import Reserved, reserved_options
from subword_tools.cli.options.groups import combine, gathered
from subword_tools.cli.parser import option, was_given
from subword_tools.cli.progress import bar, bars_are_shown
from subword_tools.cli.streams import optional_source
from subword_tools.errors import warn
from subword_tools.learning.codes_learning import DEFAULT_MERGES


@dataclass
class Learning:
    """What to learn: the values of `learning_options`."""

    symbols: int | None
    min_frequency: int
    total_symbols: bool
    verbose: bool
    vocab_size: int | None = None
    continue_from: str | None = None
    temperature: float = 1.0
    raw: bool = False
    fold_case: bool = False
    character_coverage: float = 1.0
    reserved: Reserved = field(default_factory=Reserved)

    def __post_init__(self) -> None:
        if self.vocab_size and not was_given("symbols"):
            self.symbols = None  # --vocab-size replaces the default of -s
        if self.vocab_size and self.temperature != 1 and self.character_coverage < 1:
            warn(
                "--character-coverage follows the --temperature here but not in export, so the "
                "export can miss --vocab-size; give export a higher coverage to keep more"
            )

    @contextmanager
    def arguments(self) -> Iterator[dict[str, Any]]:
        """Yield the keyword arguments for `learn`, which also log each merge and show progress."""
        with reporting_merges(self.symbols, self.verbose) as on_merge:
            yield {
                "merges": self.symbols,
                "min_frequency": self.min_frequency,
                "total_symbols": self.total_symbols,
                "vocab_size": self.vocab_size,
                "continue_from": optional_source(self.continue_from),
                "raw": self.raw,
                "fold_case": self.fold_case,
                **self.reserved.arguments(),
                "character_coverage": self.character_coverage,
                "on_merge": on_merge,
            }


@contextmanager
def reporting_merges(
    expected: int | None, verbose: bool
) -> Iterator[Callable[[int, str, str, int], None] | None]:
    """Yield a function for `on_merge` that logs merges and shows progress, or None for neither.

    The bar appears with the first merge, so that it does not overlap the bar for reading.
    """
    with ExitStack() as stack:
        has_started = False
        advance = None

        def report(rank: int, left: str, right: str, frequency: int) -> None:
            nonlocal has_started, advance
            if not has_started:
                has_started = True
                advance = stack.enter_context(bar("merging", expected, " merges"))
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
    reserved_options(),
    gathered("learning", Learning),
)
