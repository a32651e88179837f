"""Decodes a line id by id, so that text can be shown while a model generates it."""

from __future__ import annotations

from subword_tools.forks import importing
from subword_tools.ids.decoding import Decoding


class Stream:
    """Turns ids into text one at a time, while a model is still generating the line.

    All its results, joined, are what `Encoder.decode` gives for the same ids.
    Each thread needs a stream of its own.
    """

    def __init__(self, decoding: Decoding) -> None:
        with importing():  # only this engine restores a piece at a time
            from subword_tools.engine import python
        self._decoding = decoding
        self._restorer = decoding.spelling.restorer(python)
        self._line = self._restorer.start_line()

    def step(self, id: int) -> str:
        """Take the next id, and return the text that no later id can change. That may be empty."""
        written = self._decoding.written_for(id).encode()
        if not written:
            return ""
        # An entry of a model's own table may hold spaces, and is then read as several pieces.
        return b"".join(map(self._line.add, written.split(b" "))).decode()

    def finish(self) -> str:
        """Return the text that was still held back. The next id starts a new line."""
        line = self._line
        self._line = self._restorer.start_line()
        rest = line.finish()
        self._decoding.spelling.warn_of("<ids>", line.oddities)
        return rest.decode()
