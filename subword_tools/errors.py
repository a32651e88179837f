"""What the library raises and warns with.

A message names an argument in backticks, as `encoding` or `version='0.1'`. The command line
translates those into its flags.
"""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# Where this thread's warnings go. `warnings.catch_warnings` would affect all threads at once.
collector: ContextVar[dict[str, None] | None] = ContextVar("collector", default=None)


class BpeError(ValueError):
    """Bad data. The message is one line: the place, the problem and the remedy."""


class ArgumentError(ValueError):
    """The caller's arguments are at fault. Any other plain ValueError is a bug of ours."""


class BpeWarning(UserWarning):
    """A result that is legal, but probably not what was meant."""


def warn(message: str) -> None:
    if (collected := collector.get()) is None:
        warnings.warn(message, BpeWarning, stacklevel=3)
    else:
        collected[message] = None


@contextmanager
def collecting_warnings() -> Iterator[dict[str, None]]:
    """Keep this thread's warnings, each once, and issue none."""
    collected: dict[str, None] = {}
    before = collector.set(collected)
    try:
        yield collected
    finally:
        collector.reset(before)


def excerpt(text: bytes) -> str:
    """A user's text, short and quoted, for a message."""
    shown = text[:200].decode(errors="ignore")
    return repr(shown if len(shown) <= 40 else shown[:40] + "...")
