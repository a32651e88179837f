"""Keeps the pickles of earlier releases loading.

A pickle names a public class as `subword_tools.Name`. Its state is a dictionary of plain data, with
a version. Release 1.0.0 pickled private classes instead, and this file turns those into version 2.
"""

from __future__ import annotations

import sys
from typing import Any, NamedTuple

from subword_tools.errors import BpeError

State = dict[str, Any]

_VERSION = 2
_CUT_IN_VERSION_1 = b"\xff"


def versioned(**data: Any) -> State:
    return {"pickle_version": _VERSION, **data}


def upgraded(state: Any) -> State:
    """The data that `versioned` would be given today, from the state of any release."""
    if isinstance(state, Plan):
        return state.as_segmenter_state()
    if isinstance(state, tuple):  # a Vocabulary
        return dict(zip(("name", "words", "counts"), state, strict=True))
    data: State = dict(state)
    if data.pop("pickle_version", 1) > _VERSION:
        raise BpeError("a later release of subword-tools wrote this pickle; upgrade to load it")
    if "_body" in data:  # Codes, perhaps with their cache
        data.pop("_merges", None)
        data.update(merge_lines=data.pop("_body"), version=data.pop("_version"))
    return data


def register_old_modules() -> None:
    """Let pickle find its classes under the module names of 1.0.0."""
    for name in "codes", "vocabulary", "segmenter", "inputs":
        sys.modules[f"subword_tools.{name}"] = sys.modules["subword_tools"]
    for name in "planning", "glossaries", "protecting":
        sys.modules[f"subword_tools.{name}"] = sys.modules[__name__]


class Protected:
    strings: set[str]


class Glossaries:
    patterns: list[Any]
    protected: Protected | None


class Plan(NamedTuple):
    codes: Any
    separator: bytes
    inner: dict[bytes, bytes]  # each unknown piece inside a word, and what it was split into
    last: dict[bytes, bytes]  # the same for pieces that end a word
    glossaries: Glossaries
    known: set[bytes] | None  # the vocabulary, which was kept only for byte fallback

    def as_segmenter_state(self) -> State:
        protected = self.glossaries.protected
        return {
            "codes": self.codes,
            "separator": self.separator,
            "known": sorted(self.known or self._pieces_that_were_not_split()),
            "glossaries": [
                (pattern.pattern, pattern.flags) for pattern in self.glossaries.patterns
            ],
            "protected": sorted(protected.strings if protected else []),
            "byte_fallback": bool(self.known),
        }

    def _pieces_that_were_not_split(self) -> set[bytes]:
        """A vocabulary under which the filter splits just what these two tables did."""
        if not (self.inner or self.last):
            return set()
        symbols = {(left + right).encode() for left, right in self.codes}
        inside = {symbol + self.separator for symbol in symbols - self.inner.keys()}
        endings = {symbol[:-4] for symbol in symbols if symbol.endswith(b"</w>")}
        # Codes of version 0.1 also split off endings that never took in </w>.
        ends_alone = {left.encode() for left, right in self.codes if right == "</w>"}
        tails = {
            self.last[piece].rpartition(_CUT_IN_VERSION_1)[2] for piece in ends_alone & {*self.last}
        }
        # No piece is a space. It keeps the vocabulary from being empty, which means no filter.
        return inside | (endings - self.last.keys()) | tails | {b" "}
