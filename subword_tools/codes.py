"""Codes: the merges that were learned, in order."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import overload

from subword_tools.dialects import VERSIONS, parse_codes
from subword_tools.inputs import Source, name_of, read_list
from subword_tools.outputs import Destination, open_output

Pair = tuple[str, str]

_MERGE = re.compile(r"[^ \r\n]+ [^ \r\n]+")


class Codes(Sequence[Pair]):
    """A sequence of `(left, right)` merges. A merge's index is its rank; a slice is codes too.

    In version 0.2, `</w>` starts joined to a word's last character; in 0.1 it starts on its own.
    """

    def __init__(self, merges: Iterable[Pair] = (), *, version: str = "0.2") -> None:
        if version not in VERSIONS:
            raise ValueError(f"version must be '0.1' or '0.2', not {version!r}")
        lines = [f"{left} {right}" for left, right in merges]
        if not all(map(_MERGE.fullmatch, lines)):
            raise ValueError("a symbol cannot be empty or hold a space, CR or LF")
        self._version = version
        # Kept as the lines that the kernels take, so that a short run never splits them in Python.
        self._body = "\n".join([*lines, ""]).encode()

    @classmethod
    def load(cls, source: Source, *, version: str | None = None) -> Codes:
        """Read codes in any known dialect. `version` overrides the one that they show."""
        data = b"".join(block.data for block in read_list(source))
        return cls._from_body(*parse_codes(data, name_of(source), version))

    @classmethod
    def _from_body(cls, body: bytes, version: str) -> Codes:
        codes = cls(version=version)
        codes._body = body
        return codes

    def save(self, destination: Destination) -> None:
        with open_output(destination) as write:
            write(bytes(self))

    @property
    def version(self) -> str:
        return self._version

    @cached_property
    def _merges(self) -> list[Pair]:
        symbols = self._body.decode().replace("\n", " ").split(" ")
        return list(zip(symbols[:-1:2], symbols[1::2], strict=True))

    def __bytes__(self) -> bytes:
        return f"#version: {self.version}\n".encode() + self._body

    def __len__(self) -> int:
        return len(self._merges)

    def __iter__(self) -> Iterator[Pair]:
        return iter(self._merges)

    @overload
    def __getitem__(self, index: int) -> Pair: ...
    @overload
    def __getitem__(self, index: slice) -> Codes: ...
    def __getitem__(self, index: int | slice) -> Pair | Codes:
        if isinstance(index, slice):
            return Codes(self._merges[index], version=self.version)
        return self._merges[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Codes) and bytes(self) == bytes(other)

    def __hash__(self) -> int:
        return hash(self._body)

    def __repr__(self) -> str:
        return f"<Codes: {len(self)} merges, version {self.version}>"


def as_codes(codes: Codes | Source) -> Codes:
    if isinstance(codes, list) and not all(isinstance(line, str) for line in codes):
        raise TypeError("codes must be Codes or a source; wrap a list of merges in Codes()")
    return codes if isinstance(codes, Codes) else Codes.load(codes)
