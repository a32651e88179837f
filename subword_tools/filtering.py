"""The vocabulary filter: a piece that is not known is split by undoing merges.

How a piece splits depends only on the piece and on whether it ends its word. So the whole filter
is two tables, computed once, from each unknown piece to the text that replaces it.
"""

from collections.abc import Collection, Iterable

from subword_tools.engine.marks import CUT, END_OF_WORD

Table = dict[bytes, bytes]

_END = END_OF_WORD.encode()


def split_unknown(merges: bytes, known: Collection[bytes], separator: bytes) -> tuple[Table, Table]:
    """The tables for pieces inside a word and at its end. CUT stands between the parts."""
    symbols = merges.replace(b"\n", b" ").split(b" ")[-2::-1]
    # Backwards, so that of the merges that spell a symbol, the lowest-ranked is the last word.
    pairs = dict.fromkeys(zip(symbols[1::2], symbols[::2], strict=True))
    spelling = _spellings(pairs)

    inner: Table = {}
    for piece in sorted(spelling, key=len):  # shortest first: a piece's parts are done before it
        if piece + separator not in known:
            left, right = spelling[piece]
            inner[piece] = inner.get(left, left) + CUT + inner.get(right, right)

    last: Table = {}
    endings = _spellings(pair for pair in pairs if pair[1].endswith(_END))
    for symbol in sorted(endings, key=len):
        piece = symbol.removesuffix(_END)
        if piece not in known:
            left, right = endings[symbol]
            if right := right.removesuffix(_END):
                last[piece] = inner.get(left, left) + CUT + last.get(right, right)
                continue
            # The merge only added </w>, as in version 0.1. Go on with the merges before it.
            parts, right = [], piece
            while right not in known and right in spelling:
                left, right = spelling[right]
                parts.append(inner.get(left, left))
            last[piece] = CUT.join([*parts, right])
    return inner, last


def _spellings(pairs: Iterable[tuple[bytes, bytes]]) -> dict[bytes, tuple[bytes, bytes]]:
    return {pair[0] + pair[1]: pair for pair in pairs}
