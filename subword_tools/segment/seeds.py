"""Seeds for dropout. A line's draws depend only on the seed and the line's number."""

from __future__ import annotations

import operator
import os

from subword_tools.errors import ArgumentError, warn

_MANY_TEXTS = 20
_SEEDS_REMEMBERED = 256


def seed_for(dropout: float, seed: int | None) -> int:
    """With no seed, a fresh one. It comes from the system, so forked workers never share it."""
    if not 0 <= dropout <= 1:
        raise ArgumentError(f"`dropout` must be from 0 to 1, not {dropout}")
    return int.from_bytes(os.urandom(8), "little") if seed is None else operator.index(seed) % 2**64


def line_number(line: int) -> int:
    if not 0 <= operator.index(line) < 2**63:
        raise ArgumentError(f"`line` must be a line's number, not {line}")
    return operator.index(line)


class Seeds:
    """Notices the trap of one seed for many texts: each is then line 1, with the same draws."""

    def __init__(self) -> None:
        self._texts: dict[int, set[int]] | None = {}  # hashes, by seed; None after the warning

    def draws_for(
        self, text: bytes, dropout: float, seed: int | None, line: int | None
    ) -> tuple[float, int, int]:
        """The last three arguments of `Pipeline.run`."""
        checked = seed_for(dropout, seed)
        if line is not None:
            return dropout, checked, line_number(line)
        if dropout and seed is not None and (texts := self._texts) is not None:
            if len(texts) > _SEEDS_REMEMBERED:
                texts.clear()
            (seen := texts.setdefault(checked, set())).add(hash(text))
            if len(seen) >= _MANY_TEXTS:
                self._texts = None
                warn(
                    "one seed was used on many different lines, and each got the same draws; "
                    "give each call its number in the corpus as `line`"
                )
        return dropout, checked, 1
