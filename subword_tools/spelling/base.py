"""The abstract class `Spelling`, which lists all that differs between the ways to write pieces."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from subword_tools.engine import kernels
from subword_tools.engine.marks import BAD_ESCAPE, STRAY_BYTE, Marked
from subword_tools.errors import ArgumentError, warn

Splitter = Callable[[Marked], Iterable[Marked]]  # returns a piece, or smaller ones in its place

ESCAPE_OR_CASE_PIECE = r"<U\+[0-9A-F]{4,6}>|<[CU]>"  # only the raw spelling writes these


class Joints(NamedTuple):
    """The signs, such as a final `@@`, that show that a piece and its neighbour are one word."""

    prefixes: tuple[bytes, ...] = ()  # a piece that starts with one belongs to the word before it
    suffixes: tuple[bytes, ...] = ()  # after a piece that ends with one, the word goes on
    leading_pieces: tuple[bytes, ...] = ()  # whole pieces after which the word goes on too
    space_pieces: tuple[bytes, ...] = ()  # without their separators, these spell white space
    word_start: bytes = b""  # if there is such a sign, only a piece that has it starts a word


@dataclass(frozen=True)
class Spelling(ABC):
    """A way to write pieces, and to read the text back from them.

    The `separator` shows where a word was cut, as `@@` does in `low@@ est`. With `byte_fallback`,
    a character that the vocabulary lacks is written as its bytes.
    """

    separator: str = "@@"
    byte_fallback: bool = False

    # True if every line comes back exactly. Then unusual white space gets pieces of its own.
    is_exact: ClassVar[bool]
    # True if other libraries can write the same pieces. It then follows their rules, in which the
    # first of two overlapping protected strings stays whole, and not the longer.
    is_portable: ClassVar[bool] = False

    def __post_init__(self) -> None:
        if "\n" in self.separator or "\r" in self.separator:
            raise ArgumentError("the separator cannot hold CR or LF, which would add lines")
        if self.byte_fallback and (not self.separator or " " in self.separator):
            raise ArgumentError(
                "byte fallback needs a separator that is not empty and holds no space"
            )

    # What each spelling must say. `segment/pipeline.py` puts the stages in order.

    @abstractmethod
    def token_stages(self) -> list[kernels.Rewriter]:
        """Build the steps that cut a word before merging, as raw text is cut at punctuation."""

    @abstractmethod
    def can_stay_whole(self, text: str) -> bool:
        """Return True if the text, written as one piece, would be restored as it was."""

    @abstractmethod
    def piece_splitters(self, known: Collection[bytes], undo_merges: Splitter) -> list[Splitter]:
        """Return the functions that, in turn, split a piece until the vocabulary has its parts."""

    @abstractmethod
    def restorer(self, engine: Any = kernels) -> kernels.Restorer:
        """Build the object that joins pieces back into text. `engine` may choose the Python one."""

    @abstractmethod
    def joints(self) -> Joints:
        """Return what shows that two written pieces, side by side, belong to one word."""

    @abstractmethod
    def characters_of(self, piece: str) -> str:
        """Return the characters that a written piece stands for: `lo@@` -> `lo`."""

    @abstractmethod
    def last_resorts(self) -> dict[str, str]:
        """Return the fewest pieces with which byte fallback can write any text.

        Each maps to the piece that may serve in its place, as `<0x41>` may for `A`.
        """

    def fixed_pieces(self) -> list[str]:
        """Return the pieces that any text may need, and that byte pieces cannot replace."""
        return []

    # What follows from the above

    @property
    def separator_bytes(self) -> bytes:
        """The separator, such as `@@`, in UTF-8."""
        return self.separator.encode()

    def writer(self) -> kernels.Rewriter:
        """Build the last step of segmenting, which writes the separator where a word was cut."""
        return kernels.SeparatorWriter(self.separator_bytes)

    def refuse_unless_restorable(self) -> None:
        """Refuse the empty separator, with which pieces can be written but never restored."""
        if not self.separator:
            raise ArgumentError(
                "the separator cannot be empty: nothing would show where words were cut"
            )

    def restore(self, pieces: bytes, name: str) -> bytes:
        """Return the text that the pieces spell. Warnings call it by its `name`."""
        text, oddities = self.restorer().restore(pieces)
        self.warn_of(name, oddities)
        return text

    def warn_of(self, name: str, oddities: int) -> None:
        """Warn of byte pieces or escapes that spell no character, and so were not restored."""
        if oddities & STRAY_BYTE:
            unit = "line" if self.is_exact else "word"  # plain pieces cannot hold a space
            warn(f"{name}: byte pieces that spell no character of a {unit} stay as they are")
        if oddities & BAD_ESCAPE:
            warn(f"{name}: an escape for a line end, or for no character, stays as it is")
