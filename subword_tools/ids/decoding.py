"""Turns ids back into text: each id becomes its piece, and the pieces are joined into words."""

from __future__ import annotations

import operator
from functools import partial

from subword_tools.caching import cached_attribute
from subword_tools.engine import kernels
from subword_tools.engine.marks import UNLISTED
from subword_tools.errors import BpeError, excerpt
from subword_tools.files.reading.blocks import Block, keeping_last_line
from subword_tools.files.reading.columns import keeping_final_crs
from subword_tools.forks import importing
from subword_tools.model.id_table import IdTable
from subword_tools.segment.other_spellings import looks_raw
from subword_tools.spelling import Spelling

IGNORED_LABEL = -100  # PyTorch's losses pass over it, so labels are padded with it


class Decoding:
    """Turns one model's ids back into text. The lookups for that are built on first use."""

    def __init__(self, table: IdTable, spelling: Spelling) -> None:
        self.table = table
        self.spelling = spelling

    def piece_of(self, number: int) -> str:
        """Return the piece, or the special token, that has this id."""
        return self._look_up(self.table.pieces, number)

    @cached_attribute
    def decoder(self) -> kernels.Decoder:
        """The object that turns a list of ids into a line. An unknown id raises KeyError."""
        report = partial(self.spelling.warn_of, "<ids>")
        return kernels.Decoder(_rows(self._pieces_of_labels), self.spelling.restorer(), report)

    def no_id(self, error: KeyError) -> BpeError:
        """Return the error to raise for a number that is no id."""
        return BpeError(f"{error} is no id of {self.table.name}")

    def written_for(self, number: int) -> str:
        """Return an id's piece, or an empty string if decoding skips it, as it does padding."""
        return self._look_up(self._pieces_of_labels, number)

    def decode_block(self, has_columns: bool, block: Block) -> bytes:
        """Decode some lines of a file, in which each line, or each cell, holds decimal ids."""
        pieces = self._pieces_of_block(block)
        text = self.restore_block(block._replace(data=pieces))
        # A last line with only padding and no LF decodes to no text. An LF keeps it a line.
        text = keeping_last_line(block.data, text)
        if has_columns:
            text = keeping_final_crs(block.data, text)
        return text

    def restore_block(self, block: Block) -> bytes:
        """Join lines of pieces into text. Refuse raw codes' pieces if plain ones are expected."""
        if block.line == 1 and looks_raw(block.data, self.spelling):
            raise BpeError(
                f"{block.name}: these look like the ids of raw text; give the `codes`, or use `raw`"
            )
        return self.spelling.restore(block.data, block.name)

    def _look_up(self, pieces: dict[int, str], number: int) -> str:
        try:
            return pieces[operator.index(number)]
        except KeyError as error:
            raise self.no_id(error) from None

    def _pieces_of_block(self, block: Block) -> bytes:
        """Replace each decimal id by its piece, or name the first word that is no id."""
        if b"\r" in block.data and block.data.count(b"\r") > block.data.count(b"\r\n"):
            raise BpeError(f"{block.name}: a line of ids ends in CR alone; end lines with LF")
        pieces = self._piece_lookup.rewrite(block.data)
        if UNLISTED not in pieces:
            return pieces
        lines_before = pieces.count(b"\n", 0, pieces.index(UNLISTED))
        line = block.data.split(b"\n")[lines_before]
        words = line.replace(b"\r", b" ").split(b" ")
        word = next(word for word in words if self._piece_lookup.rewrite(word) == UNLISTED)
        raise BpeError(
            f"{block.place(lines_before)}: {excerpt(word)} is no id of {self.table.name}; give the "
            "table that encoded the text, and ids with spaces between them"
        )

    @cached_attribute
    def pieces_to_write(self) -> dict[int, str]:
        """Each id's piece, but an empty string for the padding, start and end tokens."""
        # An entry may hold a line end. No text becomes such an entry, and it must not add a line.
        pieces = {
            number: piece.replace("\r", " ").replace("\n", " ")
            for number, piece in self.table.pieces.items()
        }
        for role, number in self.table.special_ids.items():
            if role != "unknown":
                pieces[number] = ""
        return pieces

    @cached_attribute
    def _pieces_of_labels(self) -> dict[int, str]:
        """The piece to write for each id, and nothing for -100, with which PyTorch pads labels."""
        return self.pieces_to_write | {IGNORED_LABEL: ""}

    @cached_attribute
    def _piece_lookup(self) -> kernels.Lookup:
        """A fast table that replaces each decimal id in a text by its piece."""
        return kernels.Lookup(_rows(self.pieces_to_write), UNLISTED)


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


def _rows(pieces: dict[int, str]) -> bytes:
    """Return a line for each id, with its piece after a space."""
    return "".join(f"{number} {piece}\n" for number, piece in pieces.items()).encode()
