"""A click command with the habits of argparse, which scripts written for subword-nmt rely on."""

import re
from collections.abc import Callable
from typing import Any

import click

from subword_tools import __version__, engine
from subword_tools.cli.overwriting import READ, check_outputs
from subword_tools.errors import ArgumentError, warn
from subword_tools.files import system

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

_NEGATIVE_NUMBER = re.compile(r"-\d*\.?\d+")


class Option(click.Option):
    """`multiple` options take a list, as in `--glossaries a b`.

    An `inherited` option is one that subword-nmt has, and `since` is the release that added any
    other. If a prefix fits several options, the oldest wins, so a new option breaks no script.
    A `rare` option is listed apart in the help.
    """

    def __init__(
        self,
        *args: Any,
        inherited: bool = False,
        since: tuple[int, int] = (1, 0),
        rare: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        self.inherited, self.rare = inherited, rare
        self.since = (0, 0) if inherited else since


def option(*names: str, **settings: Any) -> Decorator:
    shown = settings.get("default") not in (None, "-", ("-",))
    return click.option(*names, cls=Option, **{"show_default": shown, **settings})


def was_given(name: str) -> bool:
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
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        params = self.get_params(ctx)
        options = {name: p for p in params if isinstance(p, click.Option) for name in p.opts}
        given: list[tuple[click.Option | None, list[str]]] = []
        rest = args[::-1]
        while rest and rest[-1] != "--":
            argument = rest.pop()
            name, equals, value = argument.partition("=")
            found = _find_option(name, options, ctx)
            if not found:
                given.append((None, [argument]))
                continue
            flag = found.opts[-1]
            values = [value] if equals else []
            if not (equals or found.is_flag):
                while rest and _is_value(rest[-1]) and (found.multiple or not values):
                    values.append(rest.pop())
                if not values:
                    ctx.fail(f"{flag} needs a value (write {flag}=-x for one that starts with -)")
            if found.metavar == "FILE..." and found.name in READ:
                values = [path for value in values for path in system.expand_wildcards(value)]
            if found.multiple and any(earlier is found for earlier, _ in given):
                warn(f"only the last {flag} counts; write `{flag} a b`")
                given = [entry for entry in given if entry[0] is not found]
            given.append((found, [w for value in values for w in _spell(found, value)] or [flag]))
        ctx.allow_extra_args = True
        spelled = [word for _, words in given for word in words] + rest[::-1]
        if stray := super().parse_args(ctx, spelled):
            hint = f"; to read a file, write -i {stray[0]}" if "-i" in options else ""
            ctx.fail(f"unexpected argument {stray[0]!r}{hint}")
        return []

    def invoke(self, ctx: click.Context) -> Any:
        try:
            check_outputs(ctx.params)
            return super().invoke(ctx)
        except ArgumentError as error:
            ctx.fail(str(error))

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = [p for p in self.get_params(ctx) if isinstance(p, click.Option)]
        for title, rare in ("Options", False), ("Less common options", True):
            params = [p for p in options if getattr(p, "rare", p.name == "help") == rare]
            if rows := [row for p in params if (row := p.get_help_record(ctx))]:
                with formatter.section(title):
                    formatter.write_dl(rows)


def command(name: str) -> Callable[[Callable[..., Any]], click.Command]:
    def make(function: Callable[..., Any]) -> click.Command:
        return version_option(click.command(name, cls=Command)(function))  # type: ignore[return-value]

    return make


def _spell(found: click.Option, value: str) -> list[str]:
    return [f"{found.opts[-1]}={value}"] if found.is_flag else [found.opts[-1], value]


def _is_value(argument: str) -> bool:
    looks_like_option = argument.startswith("-") and argument != "-" and " " not in argument
    return not looks_like_option or bool(_NEGATIVE_NUMBER.fullmatch(argument))


def _find_option(
    name: str, options: dict[str, click.Option], context: click.Context
) -> click.Option | None:
    if name in options or not name.startswith("--"):
        return options.get(name)
    added = {
        full: getattr(options[full], "since", (1, 0)) for full in options if full.startswith(name)
    }
    matches = [full for full in added if added[full] == min(added.values())]
    if len(matches) > 1:
        context.fail(f"{name} could be {' or '.join(matches)}")
    return options[matches[0]] if matches else None
