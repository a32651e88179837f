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
    """Looks up the two halves that a piece was merged from.

    A short run asks for few, so a merge's line is split only when it is asked for.
    """

    def __init__(self, merge_of: dict[bytes, bytes], ending: bytes) -> None:
        self.merge_of = merge_of
        self.ending = ending  # </w> for pieces that end a word, and otherwise empty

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
        merge_of = _by_symbol(latest_first)
        ending_merge_of = merge_of
        if merges.lines.replace(b" ", b"").count(_END + b"\n") > merges.lines.count(_END + b"\n"):
            # Some merge spells a literal </w> out of its characters, and so ends no word.
            ending_merge_of = _by_symbol([merge for merge in latest_first if merge.endswith(_END)])
        return cls(_Halves(merge_of, b""), _Halves(ending_merge_of, _END), known, separator)

    def split(self, piece: Marked) -> list[Marked]:
        """Return the pieces that replace this one, or the piece alone if it needs no splitting."""
        if not piece.may_split:
            return [piece]
        split = self._split_last if piece.ends_token else self._split_inner
        parts = list(split(piece.text))
        return piece.into_pieces(parts) if len(parts) > 1 else [piece]

    def _split_inner(self, piece: bytes) -> Iterator[bytes]:
        """Undo the merges of a piece inside a word, until the vocabulary has each part."""
        waiting = [piece]  # a stack instead of recursion, since merges may nest thousands deep
        while waiting:
            piece = waiting.pop()
            if piece + self.separator in self.known or piece not in self.made_from:
                yield piece
            else:
                waiting += reversed(self.made_from[piece])

    def _split_last(self, piece: bytes) -> Iterator[bytes]:
        """Undo the merges of a word's last piece, until the vocabulary has each part.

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


def _by_symbol(merges: list[bytes]) -> dict[bytes, bytes]:
    """Return each merge under the symbol that it makes: `{b"low": b"lo w"}`."""
    symbols = b"\n".join(merges).replace(b" ", b"").split(b"\n")
    return dict(zip(symbols, merges, strict=False))  # no merges give one empty symbol
