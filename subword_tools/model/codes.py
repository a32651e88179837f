"""The public class for codes: the merges that were learned, in order."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, TypeAlias, TypeGuard, cast, overload

from subword_tools.engine.marks import Pair
from subword_tools.errors import ArgumentError, BpeError
from subword_tools.files.reading.blocks import read_list
from subword_tools.files.reading.inputs import Source, name_of
from subword_tools.files.writing.outputs import Destination, open_output
from subword_tools.forks import importing
from subword_tools.model.formats.codes_formats import (
    VERSIONS,
    are_clean_merges,
    is_tokenizer,
    parse_codes,
    parse_mode,
)
from subword_tools.model.merges import Merges, Mode
from subword_tools.pickles import State, upgraded, versioned

if TYPE_CHECKING:
    from subword_tools.model.formats.tokenizer_file import TokenizerFile

MOST_MIB = 256  # of a tokenizer file, or of codes

# What `-c` names. A command reads it early, and so passes it on already read.
CodesOrTokenizer: TypeAlias = "Codes | Source | TokenizerFile"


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
        """Read codes in any known dialect. `version` overrides the one that they show."""
        merges = read_model(source, version)
        if not isinstance(merges, Merges):
            raise BpeError(
                f"{merges.name}: this is a tokenizer file, whose merges alone give other pieces; "
                "give the file itself to Segmenter or Encoder.load"
            )
        codes = cls(version=merges.version)
        codes.core = merges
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
            mode=self.core.mode.as_in_codes(),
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


def as_model(codes: CodesOrTokenizer) -> Merges | TokenizerFile:
    """Return what a `codes` argument stands for: merges alone, or a whole tokenizer."""
    if isinstance(codes, Codes):
        return codes.core
    if _is_read_tokenizer(codes):
        return codes
    if isinstance(codes, list) and not all(isinstance(line, str) for line in codes):
        raise TypeError("codes must be Codes or a source; wrap a list of merges in Codes()")
    return read_model(cast("Source", codes))


def read_model(source: Source, version: str | None = None) -> Merges | TokenizerFile:
    """Read a tokenizer file, or codes in any known dialect.

    `version` overrides the one that codes show.
    """
    name = name_of(source)
    data = _read_whole(source)
    if is_tokenizer(data):
        return _parse_tokenizer(data, name)
    lines, version = parse_codes(data, name, version)
    check_version(version)
    return Merges(lines, version, parse_mode(data, name))


def read_tokenizer(source: Source) -> TokenizerFile:
    """Read a tokenizer file, and refuse codes."""
    model = read_model(source)
    if isinstance(model, Merges):
        raise BpeError(
            f"{name_of(source)}: these are codes, which have no ids; give a file that "
            "learn-tokenizer wrote, or pack the codes with their ids by exporting a tokenizer"
        )
    return model


def _is_read_tokenizer(codes: object) -> TypeGuard[TokenizerFile]:
    """Do the work of `isinstance`, without importing the class."""
    return isinstance(getattr(codes, "merges", None), Merges)


def _read_whole(source: Source) -> bytes:
    """Return the content of a codes or tokenizer file, and stop at once if it passes the limit."""
    parts = []
    size = 0
    for block in read_list(source):
        parts.append(block.data)
        size += len(block.data)
        check_size(size, block.name)
    return b"".join(parts)


def check_size(size: int, name: str) -> None:
    """Refuse a codes or tokenizer file of so many bytes that loading it could fill the memory."""
    if size > MOST_MIB << 20:
        raise BpeError(
            f"{name}: a tokenizer file or codes may have at most {MOST_MIB} MiB, which is enough "
            "for millions of ids; is it the right file?"
        )


def _parse_tokenizer(data: bytes, name: str) -> TokenizerFile:
    with importing():  # slow, and plain codes need none of it
        from subword_tools.model.formats.tokenizer_file import parse_tokenizer
    return parse_tokenizer(data, name)


def check_version(version: str) -> None:
    """Refuse a version of codes that does not exist."""
    if version not in VERSIONS:
        raise ArgumentError(f"`version` must be '0.1' or '0.2', not {version!r}")
