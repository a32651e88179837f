"""Codes: the merges that were learned, in order."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import overload

from subword_tools.engine import kernels
from subword_tools.errors import ArgumentError
from subword_tools.files.blocks import read_list
from subword_tools.files.inputs import Source, name_of
from subword_tools.files.outputs import Destination, open_output
from subword_tools.model.codes_formats import VERSIONS, are_clean_merges, parse_codes, parse_mode
from subword_tools.model.mode import Mode
from subword_tools.pickles import State, upgraded, versioned

Pair = tuple[str, str]

_OWN_FIELDS = ("_version", "_mode", "_merge_lines", "_merges")


class Codes(Sequence[Pair]):
    """A sequence of `(left, right)` merges. A merge's index is its rank; a slice is codes too.

    In version 0.2, `</w>` starts joined to a word's last character; in 0.1 it starts on its own.
    `raw` codes are for text whose punctuation is not split off. `fold_case` implies `raw`.
    """

    def __init__(
        self,
        merges: Iterable[Pair] = (),
        *,
        version: str = "0.2",
        raw: bool = False,
        fold_case: bool = False,
    ) -> None:
        if version not in VERSIONS:
            raise ArgumentError(f"`version` must be '0.1' or '0.2', not {version!r}")
        lines = [f"{left} {right}" for left, right in merges]
        self._version, self._mode = version, Mode.of(raw, fold_case)
        # The engine takes the merges as lines, so a short run never has to split them in Python.
        self._merge_lines = data = "\n".join([*lines, ""]).encode()
        has_own_line_end = data.count(b"\n") > len(lines)
        if has_own_line_end or not are_clean_merges(data):
            raise ArgumentError("a symbol cannot be empty or hold a space, CR or LF")

    @classmethod
    def load(cls, source: Source, *, version: str | None = None) -> Codes:
        """Read codes in any known dialect. `version` overrides the one that they show."""
        data = b"".join(block.data for block in read_list(source))
        merge_lines, version = parse_codes(data, name_of(source), version)
        codes = cls(version=version)
        codes._merge_lines, codes._mode = merge_lines, parse_mode(data, name_of(source))
        return codes

    def save(self, destination: Destination) -> None:
        with open_output(destination) as write:
            write(bytes(self))

    @property
    def version(self) -> str:
        return self._version

    @property
    def raw(self) -> bool:
        return self._mode.raw

    @property
    def fold_case(self) -> bool:
        return self._mode.fold_case

    @cached_property
    def _merges(self) -> list[Pair]:
        symbols = self._merge_lines.decode().replace("\n", " ").split(" ")
        return list(zip(symbols[:-1:2], symbols[1::2], strict=True))

    def __bytes__(self) -> bytes:
        return f"#version: {self.version}\n".encode() + self._mode.line() + self._merge_lines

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
            return Codes(self._merges[index], version=self.version, **self._mode._asdict())
        return self._merges[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Codes) and bytes(self) == bytes(other)

    def __hash__(self) -> int:
        return hash(self._merge_lines)

    def __repr__(self) -> str:
        mode = f", {self._mode}" if self.raw else ""
        return f"<Codes: {len(self)} merges, version {self.version}{mode}>"

    def __getstate__(self) -> State:
        fields = {name: value for name, value in vars(self).items() if name not in _OWN_FIELDS}
        return versioned(
            version=self._version, mode=tuple(self._mode), merge_lines=self._merge_lines, **fields
        )

    def __setstate__(self, state: State) -> None:
        state = upgraded(state)
        self._version, self._merge_lines = state.pop("version"), state.pop("merge_lines")
        self._mode = Mode(*state.pop("mode", ()))
        vars(self).update(state)  # what a subclass added


def merge_lines_of(codes: Codes) -> bytes:
    """Each merge as `left right` on a line."""
    return codes._merge_lines


def merger_of(codes: Codes) -> kernels.Merger:
    """The stage that applies the codes."""
    return kernels.Merger(codes._merge_lines, codes.version == "0.1")


def mode_of(codes: Codes) -> Mode:
    return codes._mode


def read_as(codes: Codes, version: str, mode: Mode) -> Codes:
    """The same merges under another version or mode."""
    other = Codes(version=version)
    other._merge_lines, other._mode = codes._merge_lines, mode
    return other


def as_raw(codes: Codes) -> Codes:
    return codes if codes.raw else read_as(codes, codes.version, Mode(raw=True))


def as_codes(codes: Codes | Source) -> Codes:
    if isinstance(codes, list) and not all(isinstance(line, str) for line in codes):
        raise TypeError("codes must be Codes or a source; wrap a list of merges in Codes()")
    return codes if isinstance(codes, Codes) else Codes.load(codes)
