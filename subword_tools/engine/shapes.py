"""The records for finding which characters of a line each of its pieces stands for."""

from __future__ import annotations

from typing import NamedTuple, TypedDict


class Shape(NamedTuple):
    """A piece's id, its text, whether it joins its neighbours, and how many characters it spans."""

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
