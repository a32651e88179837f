"""The options that nearly every command has, and the means to group options."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from functools import wraps
from typing import Any

import click

from subword_tools.cli.command import Decorator, option


def text(value: str) -> str:
    """The type of an argument that is text: UTF-8, whatever the locale."""
    return os.fsencode(value).decode()


def combine(*decorators: Decorator) -> Decorator:
    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


@contextmanager
def checking_usage() -> Iterator[None]:
    """Report the library's refusal of an argument, as opposed to data, as wrong usage."""
    try:
        yield
    except ValueError as error:
        if type(error) is not ValueError:
            raise
        raise click.UsageError(str(error)) from None


def gathered(name: str, group: type) -> Decorator:
    """Hand the options that are fields of `group` to the command as one argument."""

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def gather(**values: Any) -> Any:
            taken = {f.name: values.pop(f.name) for f in fields(group) if f.name in values}
            with checking_usage():
                return function(**values, **{name: group(**taken)})

        return gather

    return decorate


input_option = option(
    "-i",
    "--input",
    multiple=True,
    default=("-",),
    metavar="FILE...",
    inherited=True,
    help="Read these files, not standard input.",
)
output_option = option(
    "-o",
    "--output",
    default="-",
    metavar="FILE",
    inherited=True,
    help="Write this file, not standard output. It appears whole or not at all.",
)


def separator_option(*names: str) -> Decorator:
    return option(
        *names,
        "--separator",
        type=text,
        default="@@",
        metavar="TEXT",
        inherited=True,
        help="What ends each piece of a word but the last.",
    )
