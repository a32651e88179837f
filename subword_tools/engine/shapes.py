"""What the engine is told of a piece, and what it answers, when it places pieces in a line."""

from __future__ import annotations

from typing import NamedTuple, TypedDict


class Shape(NamedTuple):
    """All that is the same wherever a piece occurs."""

    id: int
    text: str
    joins_left: bool
    joins_right: bool
    length: int  # in characters; for the later bytes of a character, 0
    looks_back: int  # 1 for those later bytes, which span the same character; otherwise 0


class Piece(TypedDict):
    """A piece of a line, with its id and its place."""

    id: int
    text: str  # as it is written, with its separators
    word: int  # the index of its word, from 0
    start: int  # the piece stands for `line[start:end]`
    end: int
