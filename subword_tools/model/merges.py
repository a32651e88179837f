"""The content of a codes file: the merges in order, and the kind of text that they are for."""

from __future__ import annotations

from typing import NamedTuple

from subword_tools.caching import cached_attribute
from subword_tools.engine import kernels
from subword_tools.engine.marks import END_OF_WORD, Pair
from subword_tools.errors import BpeError, excerpt
from subword_tools.forks import importing
from subword_tools.spelling import Spelling
from subword_tools.spelling.plain import PlainSpelling

_MODE_PREFIX = b"# subword-tools: "


class Mode(NamedTuple):
    """Whether merges were learned on raw text, and on lowered case. Line 2 of the codes says so."""

    raw: bool = False
    fold_case: bool = False

    @classmethod
    def of(cls, raw: bool, fold_case: bool = False) -> Mode:
        """Return the mode for the options `raw` and `fold_case`. The second implies the first."""
        return cls(bool(raw or fold_case), bool(fold_case))

    @classmethod
    def parse(cls, line: bytes, place: str) -> Mode:
        """Read a line such as `# subword-tools: raw`. Any other remark means plain text."""
        words = line.split()
        if words[:2] != _MODE_PREFIX.split():
            return cls()
        for word in words[2:]:
            if word not in (b"raw", b"fold-case"):
                raise BpeError(
                    f"{place}: the mode {excerpt(word)} is unknown; a later release of "
                    "subword-tools wrote these codes, so upgrade"
                )
        return cls.of(b"raw" in words, b"fold-case" in words)

    def __str__(self) -> str:
        if self.fold_case:
            return "raw fold-case"
        return "raw" if self.raw else "plain"

    def line(self) -> bytes:
        """Return line 2 of a codes file, such as `# subword-tools: raw`. Plain codes have none."""
        return _MODE_PREFIX + f"{self}\n".encode() if self.raw else b""

    def spelling(self, separator: str = "@@", byte_fallback: bool = False) -> Spelling:
        """Return the rules by which these codes' pieces are written. Refuse an unfit separator."""
        if not self.raw:
            return PlainSpelling(separator, byte_fallback)
        with importing():
            from subword_tools.spelling.raw import RawSpelling  # plain runs start sooner without it

        return RawSpelling(separator, byte_fallback, self.fold_case)


_PLAIN = Mode()


class Merges:
    """Merges in the order that they were learned.

    They are held as the lines that the engine takes, so a short run never splits them in Python.
    """

    def __init__(self, lines: bytes = b"", version: str = "0.2", mode: Mode = _PLAIN) -> None:
        self.lines = lines  # `left right` and an LF, for each merge
        self.version = version
        self.mode = mode

    @cached_attribute
    def pairs(self) -> list[Pair]:
        """Each merge as `(left, right)`."""
        symbols = self.lines.decode().replace("\n", " ").split(" ")
        symbols.pop()  # the nothing after the last LF
        lefts = symbols[0::2]
        rights = symbols[1::2]
        return list(zip(lefts, rights, strict=True))

    @property
    def end_stands_alone(self) -> bool:
        """True if `</w>` starts as a symbol of its own, and not joined to the last character."""
        return self.version == "0.1"

    def __len__(self) -> int:
        return self.lines.count(b"\n")

    def __bytes__(self) -> bytes:
        return f"#version: {self.version}\n".encode() + self.mode.line() + self.lines

    def with_pairs(self, pairs: list[Pair]) -> Merges:
        """Return these pairs as merges, with the same version and for the same kind of text."""
        lines = "".join(f"{left} {right}\n" for left, right in pairs)
        return Merges(lines.encode(), self.version, self.mode)

    def first(self, count: int) -> Merges:
        """Return the first `count` merges."""
        return self.with_pairs(self.pairs[:count])

    def in_mode(self, mode: Mode) -> Merges:
        """Return the same merges, with `raw` and `fold_case` also turned on if `mode` has them."""
        both = Mode(self.mode.raw or mode.raw, self.mode.fold_case or mode.fold_case)
        return Merges(self.lines, self.version, both)

    def characters(self) -> set[str]:
        """Return the characters that the merges are made of."""
        return set("".join(s.removesuffix(END_OF_WORD) for pair in self.pairs for s in pair))

    def stage(self) -> kernels.Merger:
        """Build the step of segmenting that cuts each word into pieces, by applying the merges."""
        return kernels.Merger(self.lines, self.end_stands_alone)


def as_piece(symbol: str, separator: str) -> str:
    """Return the piece that a merge's symbol is written as: `lo@@` for `lo`, `w` for `w</w>`."""
    return symbol.removesuffix(END_OF_WORD) if symbol.endswith(END_OF_WORD) else symbol + separator


# Portable merges never name </w>. In version 0.1 it stands alone, so it then changes nothing.
PORTABLE_MERGES = Merges(version="0.1")
