"""The vocabulary filter: a piece that the vocabulary lacks is split by undoing merges."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from subword_tools.engine.marks import END_OF_WORD, Marked
from subword_tools.model.merges import Merges

_END = END_OF_WORD.encode()


# Takes a piece and its ending, which is </w> at the end of a word and otherwise empty. Returns the
# two halves that the piece was merged from, without that ending, or None if no merge made it.
HalvesOf = Callable[[bytes, bytes], tuple[bytes, bytes] | None]


def halves_in(merges: Merges) -> HalvesOf:
    """Return a function that undoes one of these merges: `low` gives `lo` and `w`."""
    # If several merges make one symbol, the earliest wins, so it must be entered last. As in
    # subword-nmt, a merge that is listed twice counts at its later place.
    latest_first = list(dict.fromkeys(reversed(merges.lines.split(b"\n")[:-1])))
    merge_of = _by_symbol(latest_first)
    ending_merge_of = merge_of
    if merges.lines.replace(b" ", b"").count(_END + b"\n") > merges.lines.count(_END + b"\n"):
        # Some merge spells a literal </w> out of its characters, and so ends no word.
        ending_merge_of = _by_symbol([merge for merge in latest_first if merge.endswith(_END)])

    def halves_of(piece: bytes, ending: bytes) -> tuple[bytes, bytes] | None:
        merge = (ending_merge_of if ending else merge_of).get(piece + ending)
        if merge is None:
            return None
        left, right = merge.split(b" ")
        return left, right.removesuffix(ending)

    return halves_of


class VocabularyFilter(NamedTuple):
    """Splits a piece into its halves, again and again, until the vocabulary has each part.

    If `low@@` is unknown and came from the merge `lo w`, it becomes `lo@@ w@@`. A piece that no
    merge made stays as it is, known or not.
    """

    halves_of: HalvesOf
    is_known: Callable[[bytes], bool]  # tells whether the vocabulary has a piece
    separator: bytes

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
            if not self.is_known(piece + self.separator) and (halves := self.halves_of(piece, b"")):
                waiting += reversed(halves)
            else:
                yield piece

    def _split_last(self, piece: bytes) -> Iterator[bytes]:
        """Undo the merges of a word's last piece, until the vocabulary has each part.

        That piece is looked up without a separator, and came from a merge that holds </w>. When it
        is split, its left half lies inside the word, and its right half is the new last piece.
        """
        ending = _END
        while not self.is_known(piece) and (halves := self.halves_of(piece, ending)):
            left, right = halves
            if right:
                yield from self._split_inner(left)
                piece = right
            else:  # the merge only added </w>, as in version 0.1; go on with the merges before it
                ending = b""
        yield piece


def _by_symbol(merges: list[bytes]) -> dict[bytes, bytes]:
    """Return each merge under the symbol that it makes: `{b"low": b"lo w"}`."""
    symbols = b"\n".join(merges).replace(b" ", b"").split(b"\n")
    return dict(zip(symbols, merges, strict=False))  # no merges give one empty symbol
