"""Turns a caller's `dropout`, `seed` and `line` into draws."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterator
from itertools import count

from subword_tools.engine.draws import Draws
from subword_tools.errors import ArgumentError, warn

_MANY_TEXTS = 20
_SEEDS_REMEMBERED = 256


def _restart_fresh_seeds() -> None:
    """Count the seeds of calls that give none from a random start, which the system chooses.

    Asking the system at each call is slow. Seeds that differ by one give unrelated draws.
    """
    global _fresh_seeds
    _fresh_seeds = count(int.from_bytes(os.urandom(8), "little"))


_fresh_seeds: Iterator[int]
_restart_fresh_seeds()
if hasattr(os, "register_at_fork"):  # so that forked workers never share their seeds
    os.register_at_fork(after_in_child=_restart_fresh_seeds)


def draws_for(dropout: float, seed: int | None) -> Draws:
    """Check the arguments, and return the draws for a text that starts at line 1."""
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


class SeedWatch:
    """Gives the draws for single calls, and warns once if one seed serves many different texts.

    That is a trap: each text is then line 1, so all of them get the same draws.
    """

    def __init__(self) -> None:
        self._hashes_by_seed: dict[int, set[int]] = {}
        self._has_warned = False

    def draws_for(
        self, text: str | bytes, dropout: float, seed: int | None, line: int | None
    ) -> Draws:
        """Check the arguments of a call, and return the draws for its text."""
        draws = draws_for(dropout, seed)
        if line is not None:
            return draws.from_line(checked_line_number(line))
        if dropout and seed is not None and not self._has_warned:
            self._remember(draws.seed, text)
        return draws

    def _remember(self, seed: int, text: str | bytes) -> None:
        if len(self._hashes_by_seed) > _SEEDS_REMEMBERED:
            self._hashes_by_seed.clear()
        hashes = self._hashes_by_seed.setdefault(seed, set())
        hashes.add(hash(text))
        if len(hashes) >= _MANY_TEXTS:
            self._has_warned = True
            warn(
                "one seed was used on many different lines, and each got the same draws; "
                "give each call its number in the corpus as `line`"
            )
