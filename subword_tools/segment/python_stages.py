"""Turns a Python function on one token or piece into a stage that runs once for each."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from itertools import compress, count
from typing import NamedTuple

from subword_tools.engine import kernels
from subword_tools.engine.marks import Marked, join_marked, mark_crs, without_marks

CACHED_WORDS = 1 << 17  # room for all the pieces of most codes


def splitting_stage(split: Callable[[Marked], Iterable[Marked]]) -> kernels.Rewriter:
    """A stage that replaces each token or piece by what `split` makes of it."""

    def rewrite(lines: bytes) -> bytes:
        parts = (split(Marked.parse(marked)) for marked in lines.split(b"\n")[:-1])
        return b"\n".join([*map(join_marked, parts), b""])

    return kernels.Cached(kernels.Function(rewrite), CACHED_WORDS)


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
