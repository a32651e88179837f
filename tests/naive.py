"""BPE straight from its definition, recounting everything at every step. The tests' oracle."""

import re
from collections import Counter
from itertools import pairwise

END = "</w>"
WORD = re.compile(r"[^ \r\n]+")


def count(text):
    return Counter(WORD.findall(text))


def merge(symbols, pair):
    merged, rest = [], list(symbols)
    while rest:
        size = 2 if tuple(rest[:2]) == pair else 1
        merged.append("".join(rest[:size]))
        del rest[:size]
    return merged


def learn(counts, merges, min_frequency=2, start=()):
    """(left, right, frequency) for each merge made after those in `start`."""
    words = [(symbols_of(word, list(start)), n) for word, n in counts.items()]
    log = []
    while len(log) < merges:
        pairs = Counter()
        for symbols, n in words:
            for pair in pairwise(symbols):
                pairs[pair] += n
        best = max(pairs, key=lambda pair: (pairs[pair], pair), default=None)
        if best is None or pairs[best] < max(min_frequency, 1):
            break
        log.append((*best, pairs[best]))
        words = [(merge(symbols, best), n) for symbols, n in words]
    return log


def symbols_of(word, merges, version="0.2"):
    symbols = [*word, END] if version == "0.1" else [*word[:-1], word[-1] + END]
    while present := [pair for pair in pairwise(symbols) if pair in merges]:
        symbols = merge(symbols, min(present, key=merges.index))
    return symbols


def undo(piece, last, merges, known):
    """The vocabulary filter, for version 0.2 and text with no literal </w>."""
    if (piece if last else piece + "@@") not in known:
        for left, right in merges:
            if left + right == piece + END * last:
                right = right.removesuffix(END)
                return undo(left, False, merges, known) + undo(right, last, merges, known)
    return [piece]


def pieces_of(word, merges, version="0.2", known=None):
    *inner, last = symbols_of(word, merges, version)
    pieces = [piece for piece in [*inner, last.removesuffix(END)] if piece]
    if not known:
        return pieces
    ends = [False] * (len(pieces) - 1) + [True]
    return [p for pair in zip(pieces, ends, strict=True) for p in undo(*pair, merges, known)]


def collapse(text):
    return re.sub(r"(?<=[^ \r\n]) +(?=[^ \r\n])", " ", text)


def segment(text, merges, version="0.2", known=None):
    return WORD.sub(lambda w: "@@ ".join(pieces_of(w[0], merges, version, known)), collapse(text))
