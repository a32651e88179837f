"""The vocabulary filter: a piece that the vocabulary lacks is split by undoing merges."""

from __future__ import annotations

from collections.abc import Container, Iterator
from typing import NamedTuple, Protocol

from subword_tools.engine.marks import END_OF_WORD, Marked
from subword_tools.model.codes import Codes, merge_lines_of

_END = END_OF_WORD.encode()


class MadeFrom(Protocol):
    """The two halves that each piece was merged from."""

    def __contains__(self, piece: bytes, /) -> bool: ...
    def __getitem__(self, piece: bytes, /) -> tuple[bytes, bytes]: ...


class VocabularyFilter(NamedTuple):
    made_from: MadeFrom
    ending_made_from: MadeFrom  # for pieces that end a word; neither they nor a half holds the </w>
    known: Container[bytes]
    separator: bytes

    @classmethod
    def of(cls, codes: Codes, known: Container[bytes], separator: bytes) -> VocabularyFilter:
        # If several merges make one symbol, the earliest wins, so it is entered last. As in
        # subword-nmt, a merge that is listed twice counts at its later place.
        symbols = merge_lines_of(codes).replace(b"\n", b" ").split(b" ")[-2::-1]
        merges = dict.fromkeys(zip(symbols[1::2], symbols[::2], strict=True))
        endings = {
            (left + right).removesuffix(_END): (left, right.removesuffix(_END))
            for left, right in merges
            if right.endswith(_END)
        }
        return cls({b"".join(merge): merge for merge in merges}, endings, known, separator)

    def split(self, piece: Marked) -> list[Marked]:
        if not piece.may_split:
            return [piece]
        split = self._split_last if piece.ends_token else self._split_inner
        parts = list(split(piece.text))
        return piece.into_pieces(parts) if len(parts) > 1 else [piece]

    def _split_inner(self, piece: bytes) -> Iterator[bytes]:
        """A piece inside a word is looked up with the separator."""
        waiting = [piece]  # not recursion, since merges may nest thousands deep
        while waiting:
            piece = waiting.pop()
            if piece + self.separator in self.known or piece not in self.made_from:
                yield piece
            else:
                waiting += reversed(self.made_from[piece])

    def _split_last(self, piece: bytes) -> Iterator[bytes]:
        """A word's last piece is looked up as it is, and came from a merge that holds </w>."""
        made_from = self.ending_made_from
        while piece not in self.known and piece in made_from:
            left, right = made_from[piece]
            if right:
                yield from self._split_inner(left)
                piece = right
            else:  # the merge only added </w>, as in version 0.1; go on with the merges before it
                made_from = self.made_from
        yield piece
