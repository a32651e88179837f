"""The options of `apply-bpe` that other commands share: what stays whole, and dropout."""

from dataclasses import dataclass
from typing import Any

import click

from subword_tools.cli.options.groups import combine, gathered, text
from subword_tools.cli.parser import Decorator, option, was_given
from subword_tools.cli.streams import source


@dataclass
class Reserved:
    """The text that is never split: the values of `reserved_options`."""

    glossaries: tuple[str, ...] = ()
    protect: str | None = None

    def arguments(self) -> dict[str, Any]:
        """Return the options as keyword arguments for the library, such as for `Segmenter`."""
        protect = None if self.protect is None else source(self.protect)
        return {"glossaries": self.glossaries, "protect": protect}


def protect_option(since: tuple[int, int], rare: bool = True) -> Decorator:
    """Return --protect. `since` is the release in which the command got it."""
    return option(
        "--protect",
        metavar="FILE",
        since=since,
        rare=rare,
        help="Never split the strings in this file, which has one a line.",
    )


def reserved_options(since: tuple[int, int]) -> Decorator:
    """Return --glossaries and --protect. `since` is the release in which the command got them."""
    return combine(
        option(
            "--glossaries",
            type=text,
            multiple=True,
            metavar="RE...",
            inherited=(since == (1, 0)),  # true of apply-bpe, where subword-nmt has it too
            since=since,
            help="Never split what these regular expressions match.",
        ),
        protect_option(since),
        gathered("reserved", Reserved),
    )


def refuse_idle_seed() -> None:
    """Refuse --seed without --dropout. With `--dropout 0` it passes, for scripts that vary that."""
    if was_given("seed") and not was_given("dropout"):
        raise click.UsageError("--seed does nothing without --dropout; add that, or leave it out")


dropout_options = combine(
    option(
        "--dropout",
        type=click.FloatRange(0, 1),
        default=0.0,
        metavar="P",
        inherited=True,
        help="Pass over each merge with this probability, to vary the pieces.",
    ),
    option("--seed", type=int, metavar="N", inherited=True, help="Make --dropout repeatable."),
)
