"""The means to group options, and the type of an option that is text."""

import os
from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from typing import Any

from subword_tools.cli.parser import Decorator


def text(value: str) -> str:
    """The type of an argument that is text: UTF-8, whatever the locale."""
    return os.fsencode(value).decode()


def combine(*decorators: Decorator) -> Decorator:
    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def gathered(name: str, group: type) -> Decorator:
    """Hand the options that are fields of `group` to the command as one argument."""

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def gather(**values: Any) -> Any:
            taken = {f.name: values.pop(f.name) for f in fields(group) if f.name in values}
            return function(**values, **{name: group(**taken)})

        return gather

    return decorate
