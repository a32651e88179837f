"""Finds where in a line each of its pieces came from."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from subword_tools.engine.marks import Marked
from subword_tools.segment.byte_fallback import byte_of
from subword_tools.segment.raw_vocabulary import text_of_piece
from subword_tools.segment.settings import Settings


class Span(NamedTuple):
    text: str  # the piece, as it is written
    word: int  # counted from 0
    start: int  # in characters
    end: int


def spans_of(line: str, marked_pieces: bytes, settings: Settings) -> Iterator[Span]:
    """A piece that stands for no text is empty. Each byte piece spans its whole character."""
    word, end = 0, 0
    joined = settings.codes.raw  # to the piece before, or else a gap comes first
    marked = marked_pieces.replace(b"\r", b" ").split(b" ")
    for index, piece in enumerate(map(Marked.parse, filter(None, marked))):
        if not (joined or piece.before):
            word += index > 0
            end = _after_gap(line, end, settings.codes.raw)
        byte = byte_of(piece) if settings.byte_fallback else None
        if byte is None:
            start, end = end, end + _length(piece, settings)
        else:
            end += not 0x80 <= byte < 0xC0  # those bytes go on with the same character
            start = end - 1
        joined = bool(piece.after) or start == end
        yield Span(piece.written(settings.separator).decode(), word, start, end)


def _after_gap(line: str, at: int, raw: bool) -> int:
    if raw:  # it has pieces for all of a gap but one space
        return at + 1
    while line[at] in " \r":
        at += 1
    return at


def _length(piece: Marked, settings: Settings) -> int:
    text = piece.text.decode()
    return len(text_of_piece(text, "") if settings.codes.raw and piece.kept else text)
