"""Raw text: the stages that split off punctuation and fold case, and their undoing.

`engine/python/raw_splitting.py` and `raw_restoring.py` define every byte.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, partial
from itertools import groupby

from subword_tools.engine import kernels
from subword_tools.engine.unicode import ESCAPED, OTHER, characters
from subword_tools.errors import ArgumentError, warn
from subword_tools.segment.byte_fallback import rewrite_byte_runs
from subword_tools.segment.python_stages import Matcher

_SPECIAL_PIECE = r"<U\+[0-9A-F]{4,6}>|<[CU]>"
_SAMPLE = 1 << 16  # bytes


def check_raw_separator(separator: str) -> None:
    if {*map(characters().kind, separator)} != {OTHER} or {"<", ">"} & {*separator}:
        raise ArgumentError(
            f"for raw text, the `separator` must be punctuation or symbols other than < and >, "
            f"not {separator!r}"
        )


def raw_stage(separator: bytes, fold_case: bool) -> kernels.Rewriter:
    return kernels.RawSplitter(*characters(separator.decode()), fold_case)


def can_stay_whole(text: str, separator: bytes) -> bool:
    """Whether a protected string, or a glossary's match, would come back as it was."""
    kinds = map(characters(separator.decode()).kind, text)
    return ESCAPED not in kinds and not re.fullmatch(_SPECIAL_PIECE, text)


def keeping_only_what_restores(matcher: Matcher, separator: bytes) -> Matcher:
    """Any other match is ordinary text, and is not even cut out."""

    def cut(word: str) -> Iterator[tuple[str, bool]]:
        parts = [(p, kept and can_stay_whole(p, separator)) for p, kept in matcher.cut(word)]
        for kept, run in groupby(parts, key=lambda part: part[1]):
            texts = [text for text, _ in run]
            yield from ((text, kept) for text in (texts if kept else ["".join(texts)]))

    return matcher._replace(cut=cut)


def restore_raw(text: bytes, separator: bytes, byte_fallback: bool, name: str) -> bytes:
    if byte_fallback:
        text = rewrite_byte_runs(text, separator, partial(_as_escapes, separator, name))
    restored, has_bad_escape = _restorer(kernels.RawRestorer, separator).restore(text)
    if has_bad_escape:
        warn(f"{name}: an escape for a line end, or for no character, stays as it is")
    return restored


@cache
def _restorer(kind: type[kernels.RawRestorer], separator: bytes) -> kernels.RawRestorer:
    return kind(separator, characters().cases)


def _as_escapes(separator: bytes, name: str, data: bytes, goes_on: bool) -> bytes:
    """`<0xC5>@@ <0xBC>` -> `<U+017C>`, so that a case piece before it has a character to raise."""
    pieces = []
    for code in map(ord, data.decode(errors="surrogateescape")):
        if code == ord("\n") or 0xDC80 <= code <= 0xDCFF:
            warn(f"{name}: byte pieces that spell no character of a line stay as they are")
            pieces.append(b"<0x%02X>" % (code & 0xFF))
        else:
            pieces.append(b"<U+%04X>" % code)
    return (separator + b" ").join([*pieces, b""] if goes_on else pieces)


def looks_raw(pieces: bytes, separator: bytes) -> bool:
    """Whether many of the first pieces are such as only raw mode writes."""
    start, escaped = pieces[:_SAMPLE], re.escape(separator)
    leading_separator = rb"%s(?!%s|%s)[^ \r\n]" % (escaped, escaped, re.escape(separator[:1]))
    raw = re.findall(rb"(?<![^ \n])(?:%s|%s)" % (leading_separator, _SPECIAL_PIECE.encode()), start)
    return 50 * len(raw) > start.count(b" ") + start.count(b"\n") + 1
