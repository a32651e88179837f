"""What the library raises and warns with."""

import warnings


class BpeError(ValueError):
    """Bad data. The message is one line: the place, the problem and the remedy."""


class BpeWarning(UserWarning):
    """A result that is legal, but probably not what was meant."""


def warn(message: str) -> None:
    warnings.warn(message, BpeWarning, stacklevel=3)


def excerpt(text: bytes) -> str:
    """A user's text, short and quoted, for a message."""
    shown = text[:200].decode(errors="ignore")
    return repr(shown if len(shown) <= 40 else shown[:40] + "...")
