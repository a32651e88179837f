"""The options of `apply-bpe` that other commands share: what stays whole, and dropout."""

from dataclasses import dataclass
from typing import Any

import click

from subword_tools.cli.options.groups import combine, gathered, text
from subword_tools.cli.parser import Decorator, option, was_given
from subword_tools.cli.streams import optional_source


@dataclass
class Reserved:
    """The text that is never split: the values of `reserved_options`."""

    glossaries: tuple[str, ...] = ()
    protect: str | None = None

    def arguments(self) -> dict[str, Any]:
        """Return the options as keyword arguments for the library, such as for `Segmenter`."""
        return {"glossaries": self.glossaries, "protect": optional_source(self.protect)}


def protect_option(rare: bool = True) -> Decorator:
    """Return --protect. If it is `rare`, the help lists it apart."""
    return option(
        "--protect",
        metavar="FILE",
        rare=rare,
        help="Never split the strings in this file, which has one a line.",
    )


def reserved_options(inherited: bool = False) -> Decorator:
    """Return --glossaries and --protect. The first is `inherited` only by apply-bpe."""
    return combine(
        option(
            "--glossaries",
            type=text,
            multiple=True,
            metavar="RE...",
            inherited=inherited,
            help="Never split what these regular expressions match.",
        ),
        protect_option(),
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
