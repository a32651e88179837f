"""Turns a Python function on one token or piece into a stage that runs once for each."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import compress, count
from typing import NamedTuple

from subword_tools.engine import kernels
from subword_tools.engine.marks import GLUE, Marked, join_marked, mark_crs, without_marks

CACHED_WORDS = 1 << 17  # room for all the pieces of most codes


Splitter = Callable[[Marked], Iterable[Marked]]


def splitting_stage(
    splitters: Callable[[], Sequence[Splitter]], unsettled: Callable[[bytes], Iterable[int]]
) -> kernels.Rewriter:
    """A stage that replaces a piece by what the splitters make of it, one after another.

    `unsettled` gets new pieces, one a line, and gives the indices of those that may need splitting.
    Only then are the splitters asked for, as they can be slow to build.
    """

    def rewrite(lines: bytes) -> bytes:
        pieces = lines.split(b"\n")
        for index in unsettled(lines):
            parts = [Marked.parse(pieces[index])]
            for split in splitters():
                parts = [smaller for part in parts for smaller in split(part)]
            pieces[index] = join_marked(parts)
        return b"\n".join(pieces)

    return kernels.Cached(kernels.Function(rewrite), CACHED_WORDS)


def unknown_pieces(
    known: Collection[bytes], separator: bytes, raw: bool
) -> Callable[[bytes], list[int]]:
    """Finds the pieces that a vocabulary may change. Most are known, and need no closer look.

    Two kinds do even so: text that looks like a byte piece, and, in plain text, a token's last
    piece inside a word, which is looked up without its separator.
    """
    write = kernels.SeparatorWriter(separator).rewrite

    def find(lines: bytes) -> list[int]:
        written = write(lines if raw else lines.replace(GLUE, b" ")).split(b"\n")[:-1]
        return [i for i, piece in enumerate(written) if piece not in known or b"<0x" in piece]

    return find


class Matcher(NamedTuple):
    finders: Iterable[re.Pattern[str]]  # a token is cut only if one of these matches in it
    cut: Callable[[str], Iterable[tuple[str, bool]]]  # each part, and whether it is kept whole


def matching_stage(matcher: Matcher) -> kernels.Rewriter:
    """A stage that cuts a token into smaller ones."""
    finders, cut = matcher

    def rewrite(lines: bytes) -> bytes:
        tokens, texts = lines.split(b"\n"), without_marks(lines).decode().split("\n")
        for index in {i for f in finders for i in compress(count(), map(f.search, texts))}:
            if (token := Marked.parse(tokens[index])).may_split:
                tokens[index] = mark_crs(join_marked(token.into_tokens(cut(texts[index]))))
        return b"\n".join(tokens)

    return kernels.Cached(kernels.Function(rewrite), CACHED_WORDS)
