"""Gives our pickles a version number, and keeps the pickles of earlier releases loading.

A pickle names a public class as `subword_tools.Name`. Its state is a dictionary of plain data, with
a version number. Release 1.0.0 wrote version 1, which held private classes instead. This module has
stand-ins for those classes, and turns their contents into version 2.
"""

import sys
from typing import Any, NamedTuple

from subword_tools.errors import BpeError

State = dict[str, Any]

_VERSION = 2
WITH_TOKENIZERS = 3  # only a state that holds a tokenizer file needs this version
_CUT_IN_VERSION_1 = b"\xff"  # stood between the parts of a piece that was split


def versioned(pickle_version: int = _VERSION, /, **data: Any) -> State:
    """Return the state to pickle: the data, with a version number added."""
    return {"pickle_version": pickle_version, **data}


def upgraded(state: Any) -> State:
    """Return the data of a pickled state in today's form, whichever release wrote it."""
    if isinstance(state, Plan):
        return state.as_segmenter_state()
    if isinstance(state, tuple):  # a Vocabulary of version 1
        return dict(zip(("name", "words", "counts"), state, strict=True))
    data: State = dict(state)
    if data.pop("pickle_version", 1) > WITH_TOKENIZERS:
        raise BpeError("a later release of subword-tools wrote this pickle; upgrade to load it")
    if "_body" in data:  # Codes of version 1
        data.pop("_merges", None)  # only a cache
        data["merge_lines"] = data.pop("_body")
        data["version"] = data.pop("_version")
    return data


def register_old_modules() -> None:
    """Let pickle find its classes under the module names of 1.0.0."""
    for name in "codes", "vocabulary", "segmenter", "inputs":
        sys.modules[f"subword_tools.{name}"] = sys.modules["subword_tools"]
    for name in "planning", "glossaries", "protecting":
        sys.modules[f"subword_tools.{name}"] = sys.modules[__name__]


class Protected:
    """Receives the protected strings of a Segmenter that 1.0.0 pickled."""

    strings: set[str]


class Glossaries:
    """Receives the glossaries of a Segmenter that 1.0.0 pickled."""

    patterns: list[Any]
    protected: Protected | None


class Plan(NamedTuple):
    """Receives the state of a Segmenter that 1.0.0 pickled."""

    codes: Any
    separator: bytes
    inner: dict[bytes, bytes]  # each unknown piece inside a word, and what it was split into
    last: dict[bytes, bytes]  # the same for pieces that end a word
    glossaries: Glossaries
    known: set[bytes] | None  # the vocabulary, which was kept only for byte fallback

    def as_segmenter_state(self) -> State:
        """Return the data that a Segmenter with the same behaviour pickles today."""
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
        """Rebuild a vocabulary that makes a Segmenter split the same pieces as the pickled one did.

        The pickle lacks the real vocabulary, so every piece that was not split is taken as known.
        """
        if not (self.inner or self.last):
            return set()
        # An empty vocabulary would mean no filter. A space prevents that, and equals no piece.
        known = {b" "}
        for left, right in self.codes:
            symbol = (left + right).encode()
            if symbol not in self.inner:
                known.add(symbol + self.separator)
            ending = symbol.removesuffix(b"</w>")
            if symbol.endswith(b"</w>") and ending not in self.last:
                known.add(ending)
            if right == "</w>" and ending in self.last:
                # Codes of version 0.1 can split off a last part that never merged with </w>.
                parts = self.last[ending].split(_CUT_IN_VERSION_1)
                known.add(parts[-1])
        return known
