"""Helpers that bundle options into groups, and the type of an option that is text."""

import os
from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from typing import Any

from subword_tools.cli.parser import Decorator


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
