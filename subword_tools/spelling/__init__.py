"""Spellings: how pieces are written, so that the text can be read back from them.

`base.py` says what every spelling answers. `plain.py` and `raw.py` are the two that exist, each
with a file for its complete vocabulary. A new spelling needs such a pair of files, a name in `Mode`
(`model/merges.py`), and a line in `spelling_for` below. The public calls that take `raw=` only turn
that keyword into a `Mode`; the code behind them asks the spelling, and never which one it is.
"""

from subword_tools.forks import importing
from subword_tools.model.merges import Mode
from subword_tools.spelling.base import Spelling
from subword_tools.spelling.plain import PlainSpelling

__all__ = ["PLAIN", "Spelling", "spelling_for"]


def spelling_for(mode: Mode, separator: str = "@@", byte_fallback: bool = False) -> Spelling:
    """Build the spelling for codes of the given mode, or refuse a separator that it cannot use."""
    if mode.raw:
        with importing():
            from subword_tools.spelling.raw import RawSpelling  # plain runs start sooner without it

        return RawSpelling(mode, separator, byte_fallback)
    return PlainSpelling(mode, separator, byte_fallback)


PLAIN = spelling_for(Mode())
