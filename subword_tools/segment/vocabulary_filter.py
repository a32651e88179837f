"""The vocabulary filter: a piece that the vocabulary lacks is split by undoing merges."""

from __future__ import annotations

from collections.abc import Container, Iterator
from typing import NamedTuple, Protocol

from subword_tools.engine.marks import END_OF_WORD, Marked
from subword_tools.model.merges import Merges

_END = END_OF_WORD.encode()


class MadeFrom(Protocol):
    """A mapping from each piece to the two halves that it was merged from."""

    def __contains__(self, piece: bytes, /) -> bool: ...
    def __getitem__(self, piece: bytes, /) -> tuple[bytes, bytes]: ...


class _Halves:
    """Finds the halves of a symbol. A short run asks for few, so a merge is split only then."""

    def __init__(self, merges: list[bytes]) -> None:
        symbols = b"\n".join(merges).replace(b" ", b"").split(b"\n")
        self.merge_of = dict(zip(symbols, merges, strict=False))  # no merges give one empty symbol
        self.ending = b""

    def of_endings(self) -> _Halves:
        """Return a view for pieces that end a word, in which no symbol shows its </w>."""
        view = _Halves([])
        view.merge_of = self.merge_of
        view.ending = _END
        return view

    def __contains__(self, piece: bytes) -> bool:
        return piece + self.ending in self.merge_of

    def __getitem__(self, piece: bytes) -> tuple[bytes, bytes]:
        left, right = self.merge_of[piece + self.ending].split(b" ")
        return left, right.removesuffix(self.ending)


class VocabularyFilter(NamedTuple):
    """Splits a piece into its halves, again and again, until the vocabulary has each part.

    If `low@@` is unknown and came from the merge `lo w`, it becomes `lo@@ w@@`. A piece that no
    merge made stays as it is, known or not.
    """

    made_from: MadeFrom  # for pieces inside a word
    ending_made_from: MadeFrom  # for pieces that end a word, with </w> removed from keys and halves
    known: Container[bytes]  # the vocabulary
    separator: bytes

    @classmethod
    def of(cls, merges: Merges, known: Container[bytes], separator: bytes) -> VocabularyFilter:
        """Return the filter that undoes these merges."""
        # If several merges make one symbol, the earliest wins, so it must be entered last. As in
        # subword-nmt, a merge that is listed twice counts at its later place.
        latest_first = list(dict.fromkeys(reversed(merges.lines.split(b"\n")[:-1])))
        made_from = _Halves(latest_first)
        ending_made_from = made_from.of_endings()
        if merges.lines.replace(b" ", b"").count(_END + b"\n") > merges.lines.count(_END + b"\n"):
            # Some merge spells a literal </w> out of its characters, and so ends no word.
            ending_made_from = _Halves([m for m in latest_first if m.endswith(_END)]).of_endings()
        return cls(made_from, ending_made_from, known, separator)

    def split(self, piece: Marked) -> list[Marked]:
        """Return the pieces that replace this one, or the piece alone if it needs no splitting."""
        if not piece.may_split:
            return [piece]
        split = self._split_last if piece.ends_token else self._split_inner
        parts = list(split(piece.text))
        return piece.into_pieces(parts) if len(parts) > 1 else [piece]

    def _split_inner(self, piece: bytes) -> Iterator[bytes]:
        """Yield the parts of a piece inside a word. Each is looked up with the separator."""
        waiting = [piece]  # a stack instead of recursion, since merges may nest thousands deep
        while waiting:
            piece = waiting.pop()
            if piece + self.separator in self.known or piece not in self.made_from:
                yield piece
            else:
                waiting += reversed(self.made_from[piece])

    def _split_last(self, piece: bytes) -> Iterator[bytes]:
        """Yield the parts of a word's last piece.

        That piece is looked up without a separator, and came from a merge that holds </w>. When it
        is split, its left half lies inside the word, and its right half is the new last piece.
        """
        made_from = self.ending_made_from
        while piece not in self.known and piece in made_from:
            left, right = made_from[piece]
            if right:
                yield from self._split_inner(left)
                piece = right
            else:  # the merge only added </w>, as in version 0.1; go on with the merges before it
                made_from = self.made_from
        yield piece
