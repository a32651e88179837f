"""The mode of codes: whether they are for plain or raw text. Line 2 of their file records it."""

from __future__ import annotations

from typing import NamedTuple

from subword_tools.errors import BpeError, excerpt

PREFIX = b"# subword-tools: "


class Mode(NamedTuple):
    raw: bool = False
    fold_case: bool = False

    @classmethod
    def of(cls, raw: bool, fold_case: bool) -> Mode:
        return cls(bool(raw or fold_case), bool(fold_case))

    @classmethod
    def parse(cls, line: bytes, place: str) -> Mode:
        """Any other tool's remark on that line means plain text."""
        words = line.split()
        if words[:2] != PREFIX.split():
            return cls()
        for word in words[2:]:
            if word not in (b"raw", b"fold-case"):
                raise BpeError(
                    f"{place}: the mode {excerpt(word)} is unknown; a later release of "
                    "subword-tools wrote these codes, so upgrade"
                )
        return cls.of(b"raw" in words, b"fold-case" in words)

    def __str__(self) -> str:
        return "raw fold-case" if self.fold_case else "raw" if self.raw else "plain"

    def line(self) -> bytes:
        return PREFIX + f"{self}\n".encode() if self.raw else b""
