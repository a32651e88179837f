"""The three numbers that decide which merges BPE-dropout passes over."""

from typing import NamedTuple


class Draws(NamedTuple):
    """Decides every random choice of dropout in a text.

    A line's choices depend only on these numbers and on its own text. So the result is the same
    however the text is shared among workers.
    """

    probability: float  # that one occurrence of a merge is passed over
    seed: int
    line: int  # the number of the text's first line

    def from_line(self, line: int) -> "Draws":
        """Return the same settings, for the part of the text that starts at another line."""
        return Draws(self.probability, self.seed, line)


NO_DROPOUT = Draws(probability=0.0, seed=0, line=1)
