"""Declares commands and their options, and parses a command line as subword-nmt does.

It builds on click, and adds the habits of argparse that scripts written for subword-nmt rely on.
"""

import os
import re
from collections import deque
from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from typing import Any

import click

from subword_tools import __version__, engine
from subword_tools.cli.streams import READ, files_read
from subword_tools.errors import ArgumentError
from subword_tools.files import system
from subword_tools.files.writing.overwriting import also_needing

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

_NEGATIVE_NUMBER = re.compile(r"-\d*\.?\d+")


class Option(click.Option):
    """An option of a `Command`. If it is `multiple`, it takes a list, as in `--glossaries a b`.

    An `inherited` option is one that subword-nmt has. If a prefix fits several options, that one
    wins, so that its scripts keep working.
    A `rare` option is listed apart in the help.
    """

    def __init__(
        self,
        *args: Any,
        inherited: bool = False,
        rare: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        self.inherited = inherited
        self.rare = rare


def option(*names: str, **settings: Any) -> Decorator:
    """Return a decorator that adds an option to a command. The help shows any default but `-`."""
    shown = settings.get("default") not in (None, "-", ("-",))
    return click.option(*names, cls=Option, **{"show_default": shown, **settings})


def text(value: str) -> str:
    """Return an argument as UTF-8 text, whatever the locale. It serves as an option's `type`."""
    return os.fsencode(value).decode()


def combine(*decorators: Decorator) -> Decorator:
    """Return one decorator that acts like these, written above a function in this order."""

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def gathered(name: str, group: type) -> Decorator:
    """Return a decorator that hands a command several options as one argument, called `name`.

    `group` is a dataclass. The options that are named like its fields are used to build it.
    """

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def gather(**values: Any) -> Any:
            members = {}
            for field in fields(group):
                if field.name in values:
                    members[field.name] = values.pop(field.name)
            values[name] = group(**members)
            return function(**values)

        return gather

    return decorate


def was_given(name: str) -> bool:
    """Return True if the user wrote this option, even with its default value."""
    source = click.get_current_context().get_parameter_source(name)
    return source is click.core.ParameterSource.COMMANDLINE


def _show_version(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        click.echo(f"subword-tools {__version__} ({engine.name()} engine)")
        context.exit()


version_option = option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    rare=True,
    help="Show the version and the engine in use.",
)


class Command(click.Command):
    """A command whose options take lists and may be shortened, as in argparse."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Parse the arguments, after writing out shortened options and lists as click expects."""
        options: dict[str, click.Option] = {}
        for param in self.get_params(ctx):
            if isinstance(param, click.Option):
                options.update(dict.fromkeys(param.opts, param))
        ctx.allow_extra_args = True
        if stray := super().parse_args(ctx, _respelled(args, options, ctx)):
            hint = f"; to read a file, write -i {stray[0]}" if "-i" in options else ""
            ctx.fail(f"unexpected argument {stray[0]!r}{hint}")
        return []

    def invoke(self, ctx: click.Context) -> Any:
        """Run the command, and refuse any output that would destroy a file which it reads."""
        try:
            with also_needing(files_read(ctx.params)):
                return super().invoke(ctx)
        except ArgumentError as error:
            ctx.fail(str(error))

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """List the options in the help, with the rare ones in a section of their own."""
        for title, rare in ("Options", False), ("Less common options", True):
            # Only click's own --help does not say whether it is rare.
            params = [each for each in self.get_params(ctx) if getattr(each, "rare", True) == rare]
            records = [
                each.get_help_record(ctx) for each in params if isinstance(each, click.Option)
            ]
            if rows := [record for record in records if record]:
                with formatter.section(title):
                    formatter.write_dl(rows)


def command(function: Callable[..., Any]) -> click.Command:
    """Make a function into a command, which also has --version: `apply_bpe` becomes `apply-bpe`."""
    return version_option(click.command(cls=Command)(function))  # type: ignore[return-value]


def _respelled(args: list[str], options: dict[str, click.Option], ctx: click.Context) -> list[str]:
    """Return the arguments with options in full, and repeated for each value of a list.

    For example, `--gloss a b` becomes `--glossaries=a --glossaries=b`. The lists of an option that
    is given twice add up. Any other option is refused if it has two values, as one would be lost.
    """
    spelled = []
    first_values: dict[click.Option, list[str]] = {}
    rest = deque(args)
    while rest and rest[0] != "--":
        argument = _first_of_cluster(rest, options)
        name, equals, value = argument.partition("=")
        found = _find_option(name, options, ctx)
        if not found:
            spelled.append(argument)
            continue
        flag = found.opts[-1]
        values = [value] if equals else _take_values(found, rest, ctx)
        if found.metavar == "FILE..." and found.name in READ:
            values = [path for value in values for path in system.expand_wildcards(value)]
        first = first_values.setdefault(found, values)
        if first != values and not found.multiple and not found.is_flag:
            remedy = "join the files into one" if found.name == "protect" else "keep one"
            ctx.fail(f"{flag} is given as both {first[0]!r} and {values[0]!r}; {remedy}")
        spelled += [f"{flag}={value}" for value in values] or [flag]
    return [*spelled, *rest]


def _first_of_cluster(rest: deque[str], options: dict[str, click.Option]) -> str:
    """Remove the next argument and return it, taking apart short options that are run together.

    `-s10` is returned as `-s=10`. Of `-vs10`, `-v` is returned, and `-s10` is put back.
    """
    argument = rest.popleft()
    short, attached = argument[:2], argument[2:]
    if short not in options or attached[:1] in ("", "="):
        return argument
    if options[short].is_flag and not attached.startswith("-"):
        rest.appendleft("-" + attached)
        return short
    return f"{short}={attached}"


def _take_values(option: click.Option, rest: deque[str], ctx: click.Context) -> list[str]:
    """Remove an option's values from the start of the remaining arguments, and return them."""
    if option.is_flag:
        return []
    values = []
    while rest and _is_value(rest[0]):
        values.append(rest.popleft())
        if not option.multiple:
            break
    if not values:
        flag = option.opts[-1]
        ctx.fail(f"{flag} needs a value (write {flag}=-x for one that starts with -)")
    return values


def _is_value(argument: str) -> bool:
    """Return True if argparse would take the argument for a value, and not for an option."""
    looks_like_option = argument.startswith("-") and argument != "-" and " " not in argument
    return not looks_like_option or bool(_NEGATIVE_NUMBER.fullmatch(argument))


def _find_option(
    name: str, options: dict[str, click.Option], context: click.Context
) -> click.Option | None:
    """Return the option that has this name or, failing that, the one that starts with it."""
    if name in options or not name.startswith("--"):
        return options.get(name)
    fitting = [full for full in options if full.startswith(name)]
    matches = [full for full in fitting if getattr(options[full], "inherited", False)] or fitting
    if len(matches) > 1:
        context.fail(f"{name} could be {' or '.join(matches)}")
    return options[matches[0]] if matches else None
