"""The errors that the library raises, and the warnings that it gives.

A message names an argument in backticks, as `encoding` or `version='0.1'`. The command line
translates those into its flags.
"""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# While a thread collects its warnings, their messages are the keys of this dictionary, which keeps
# them in order. `warnings.catch_warnings` cannot do the job, as it affects all threads at once.
collector: ContextVar[dict[str, None] | None] = ContextVar("collector", default=None)


class BpeError(ValueError):
    """Raised for bad data. The message is one line: the place, the problem and the remedy."""


class ArgumentError(ValueError):
    """Raised for bad arguments. A ValueError that is neither this nor a BpeError is our bug."""


class BpeWarning(UserWarning):
    """Warns of a result that is legal, but probably not what was meant."""


def warn(message: str) -> None:
    """Issue a BpeWarning, or set the message aside if this thread is collecting its warnings."""
    collected = collector.get()
    if collected is None:
        warnings.warn(message, BpeWarning, stacklevel=3)
    else:
        collected[message] = None


@contextmanager
def collecting_warnings() -> Iterator[dict[str, None]]:
    """Collect this thread's warnings instead of issuing them. Each message becomes a key."""
    collected: dict[str, None] = {}
    before = collector.set(collected)
    try:
        yield collected
    finally:
        collector.reset(before)


def excerpt(text: bytes) -> str:
    """Return the first 40 characters of a user's text, in quotes, for use in a message."""
    shown = text[:200].decode(errors="ignore")
    return repr(shown if len(shown) <= 40 else shown[:40] + "...")
