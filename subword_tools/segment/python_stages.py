"""Makes steps of segmenting out of Python functions that work on one word or one piece.

Each such step has a cache, so Python sees a distinct word or piece only once.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from itertools import compress, count, groupby
from typing import NamedTuple

from subword_tools.engine import kernels
from subword_tools.engine.marks import GLUE, Marked, join_marked, mark_crs, without_marks
from subword_tools.spelling.base import Spelling, Splitter

Part = tuple[str, bool]  # a part of a word, and whether it is to be kept whole

CACHED_WORDS = 1 << 17  # room for all the pieces of most codes


class Matcher(NamedTuple):
    """Finds the parts of a word that must be kept whole, such as a glossary's matches."""

    searches: Sequence[Callable[[str], object]]  # a word is cut only if one of these finds a match
    cut: Callable[[str], Iterable[Part]]


def matching_stage(matcher: Matcher, spelling: Spelling) -> kernels.Rewriter:
    """Build the step that cuts protected text out of each word, so that no merge touches it."""

    def rewrite(lines: bytes) -> bytes:
        tokens = lines.split(b"\n")
        texts = without_marks(lines).decode().split("\n")
        indices_with_a_match: set[int] = set()
        for search in matcher.searches:
            matches = map(search, texts)
            indices_with_a_match.update(compress(count(), matches))  # this loop stays in C
        for index in indices_with_a_match:
            token = Marked.parse(tokens[index])
            if token.may_split:
                parts = matcher.cut(texts[index])
                if spelling.is_exact:
                    parts = _restorable(parts, spelling)
                tokens[index] = mark_crs(join_marked(token.into_tokens(parts)))
        return b"\n".join(tokens)

    return kernels.Cached(kernels.Function(rewrite), CACHED_WORDS)


def _restorable(parts: Iterable[Part], spelling: Spelling) -> Iterator[Part]:
    """Yield a word's parts, but stop protecting any that could not be restored as one piece."""

    def stays_whole(part: Part) -> bool:
        text, is_kept = part
        return is_kept and spelling.can_stay_whole(text)

    for is_kept, neighbours in groupby(parts, key=stays_whole):
        if is_kept:
            yield from neighbours
        else:
            yield "".join(text for text, _ in neighbours), False


def splitting_stage(
    splitters: Sequence[Splitter], known: Set[bytes], spelling: Spelling
) -> kernels.Rewriter:
    """Build a stage that passes each piece that is not `known` through the splitters, in turn."""
    writer = spelling.writer()

    def rewrite(lines: bytes) -> bytes:
        pieces = lines.split(b"\n")
        # As in subword-nmt, a plain piece just before a glossary's match must be looked up without
        # its separator, which the vocabulary filter does. A space makes it unknown here.
        looked_up = lines if spelling.is_exact else lines.replace(GLUE, b" ")
        written_pieces = writer.rewrite(looked_up).split(b"\n")[:-1]
        for index, written in enumerate(written_pieces):
            # Leave a known piece as it is, unless its text looks like a byte piece, such as <0x41>.
            # Byte fallback must split that, or it would be restored as the byte.
            if written in known and b"<0x" not in written:
                continue
            parts = [Marked.parse(pieces[index])]
            for split in splitters:
                parts = [smaller for part in parts for smaller in split(part)]
            pieces[index] = join_marked(parts)
        return b"\n".join(pieces)

    return kernels.Cached(kernels.Function(rewrite), CACHED_WORDS)
