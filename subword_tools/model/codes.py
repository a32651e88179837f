"""The public class for codes: the merges that were learned, in order."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import overload

from subword_tools.engine.marks import Pair
from subword_tools.errors import ArgumentError, BpeError
from subword_tools.files.reading.inputs import Source
from subword_tools.files.writing.outputs import Destination, open_output
from subword_tools.model.formats.codes_formats import are_clean_merges, check_version
from subword_tools.model.formats.model_reader import read_model
from subword_tools.model.merges import Merges, Mode
from subword_tools.pickles import State, upgraded, versioned


class Codes(Sequence[Pair]):
    """A sequence of `(left, right)` merges. A merge's index is its rank; a slice is codes too.

    In version 0.2, `</w>` starts joined to a word's last character; in 0.1 it starts on its own.
    `raw` codes are for text whose punctuation is not split off. `fold_case` implies `raw`.
    """

    core: Merges  # for the rest of this package, and no part of the public API

    def __init__(
        self,
        merges: Iterable[Pair] = (),
        *,
        version: str = "0.2",
        raw: bool = False,
        fold_case: bool = False,
    ) -> None:
        check_version(version)
        pairs = list(merges)
        self.core = Merges(version=version, mode=Mode.of(raw, fold_case)).with_pairs(pairs)
        a_symbol_holds_lf = len(self.core) > len(pairs)
        if a_symbol_holds_lf or not are_clean_merges(self.core.lines):
            raise ArgumentError("a symbol cannot be empty or hold a space, CR or LF")

    @classmethod
    def load(cls, source: Source, *, version: str | None = None) -> Codes:
        """Read a codes file, ours or another tool's. `version` overrides the one that it shows."""
        model = read_model(source, version)
        if model.table is not None:
            raise BpeError(
                f"{model.table.name}: this is a tokenizer file, whose merges alone give other "
                "pieces; give the file itself to Segmenter or Encoder.load"
            )
        codes = cls()
        codes.core = model.merges
        return codes

    def save(self, destination: Destination) -> None:
        """Write the codes file."""
        with open_output(destination) as write:
            write(bytes(self))

    @property
    def version(self) -> str:
        return self.core.version

    @property
    def raw(self) -> bool:
        return self.core.mode.raw

    @property
    def fold_case(self) -> bool:
        return self.core.mode.fold_case

    def __bytes__(self) -> bytes:
        return bytes(self.core)

    def __len__(self) -> int:
        return len(self.core.pairs)

    def __iter__(self) -> Iterator[Pair]:
        return iter(self.core.pairs)

    @overload
    def __getitem__(self, index: int) -> Pair: ...
    @overload
    def __getitem__(self, index: slice) -> Codes: ...
    def __getitem__(self, index: int | slice) -> Pair | Codes:
        if isinstance(index, slice):
            return codes_with(self.core.with_pairs(self.core.pairs[index]))
        return self.core.pairs[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Codes) and bytes(self) == bytes(other)

    def __hash__(self) -> int:
        return hash(self.core.lines)

    def __repr__(self) -> str:
        mode = f", {self.core.mode}" if self.core.mode != Mode() else ""
        return f"<Codes: {len(self)} merges, version {self.version}{mode}>"

    def __getstate__(self) -> State:
        added_by_subclass = {name: value for name, value in vars(self).items() if name != "core"}
        return versioned(
            version=self.core.version,
            mode=tuple(self.core.mode),
            merge_lines=self.core.lines,
            **added_by_subclass,
        )

    def __setstate__(self, state: State) -> None:
        state = upgraded(state)
        mode = Mode(*state.pop("mode", ()))
        self.core = Merges(state.pop("merge_lines"), state.pop("version"), mode)
        vars(self).update(state)  # what a subclass added


def codes_with(merges: Merges) -> Codes:
    """Wrap merges in the public class `Codes`."""
    codes = Codes()
    codes.core = merges
    return codes
