"""Checks the options of BPE dropout, and makes the `Draws` that decide which merges are skipped."""

import operator
import os
import zlib
from collections.abc import Iterator
from itertools import count

from subword_tools.engine.draws import Draws
from subword_tools.errors import ArgumentError

_SPREAD = 0x9E3779B97F4A7C15  # a large odd number, which spreads a checksum over 64 bits


def _restart_fresh_seeds() -> None:
    """Pick a random start for the seeds of calls that give no `seed`. Each takes the next number.

    Asking the system at each call is slow. Seeds that differ by one give unrelated draws.
    """
    global _fresh_seeds
    _fresh_seeds = count(int.from_bytes(os.urandom(8), "little"))


_fresh_seeds: Iterator[int]
_restart_fresh_seeds()
if hasattr(os, "register_at_fork"):  # so that forked workers never share their seeds
    os.register_at_fork(after_in_child=_restart_fresh_seeds)


def draws_for(dropout: float, seed: int | None) -> Draws:
    """Check `dropout` and `seed`, and return the source of random choices for a whole file."""
    if not 0 <= dropout <= 1:
        raise ArgumentError(f"`dropout` must be from 0 to 1, not {dropout}")
    if seed is None:
        seed = next(_fresh_seeds)
    return Draws(dropout, operator.index(seed) % 2**64, 1)


def checked_line_number(line: int) -> int:
    """Return the `line` argument as an int, or refuse it."""
    if not 0 <= operator.index(line) < 2**63:
        raise ArgumentError(f"`line` must be a line's number, not {line}")
    return operator.index(line)


def draws_for_call(text: bytes, dropout: float, seed: int | None, line: int | None) -> Draws:
    """Check the options of dropout, and return the source of random choices for one string.

    With no `line`, every text would be line 1, and one seed would give them all the same draws.
    So the text itself, without its last line end, is then mixed into the seed.
    """
    draws = draws_for(dropout, seed)
    if line is not None:
        return draws.from_line(checked_line_number(line))
    if seed is None:
        return draws
    checksum = zlib.crc32(text.rstrip(b"\r\n"))
    return Draws(dropout, (draws.seed + checksum * _SPREAD) % 2**64, 1)
