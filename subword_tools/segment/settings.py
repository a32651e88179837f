"""A segmenter's arguments, checked and read into plain data."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from subword_tools.errors import ArgumentError, warn
from subword_tools.files.inputs import Source
from subword_tools.model.codes import Codes, as_codes, as_raw
from subword_tools.model.mix_ups import warn_unless_segmented
from subword_tools.model.vocabulary import Vocabulary, known_pieces, origin_of, words_of
from subword_tools.pickles import State
from subword_tools.segment.glossaries import compile_glossaries
from subword_tools.segment.protected_strings import read_protected
from subword_tools.segment.raw_text import check_raw_separator
from subword_tools.segment.separators import encode_separator


class Settings(NamedTuple):
    codes: Codes
    separator: bytes = b"@@"
    known: frozenset[bytes] = frozenset()  # the vocabulary; if it is empty, nothing is filtered
    glossaries: Sequence[re.Pattern[str]] = ()
    protected: frozenset[str] = frozenset()
    byte_fallback: bool = False

    @classmethod
    def from_arguments(
        cls,
        codes: Codes | Source,
        separator: str,
        vocabulary: Vocabulary | Source | None,
        glossaries: Iterable[str],
        protect: Source | None,
        byte_fallback: bool,
        raw: bool,
    ) -> Settings:
        codes, encoded = as_codes(codes), encode_separator(separator, byte_fallback)
        if raw or codes.raw:
            check_raw_separator(separator)
            codes = as_raw(codes)
        known = frozenset() if vocabulary is None else _read_known(vocabulary, separator, codes)
        if byte_fallback and not known:
            raise ArgumentError(
                "byte fallback needs a vocabulary with entries, to tell what is unknown"
            )
        protected = frozenset(read_protected(protect))
        return cls(codes, encoded, known, compile_glossaries(glossaries), protected, byte_fallback)

    @classmethod
    def reserving(cls, codes: Codes, glossaries: Iterable[str], protect: Source | None) -> Settings:
        """For a caller that cuts words into tokens, and writes no pieces."""
        return cls.from_arguments(codes, "@@", None, glossaries, protect, False, False)

    def to_state(self) -> State:
        return self._asdict() | {
            "known": sorted(self.known),
            "glossaries": [(pattern.pattern, pattern.flags) for pattern in self.glossaries],
            "protected": sorted(self.protected),
        }

    @classmethod
    def from_state(cls, state: State) -> Settings:
        return cls(**state)._replace(
            known=frozenset(state["known"]),
            glossaries=[re.compile(*pattern) for pattern in state["glossaries"]],
            protected=frozenset(state["protected"]),
        )


def _read_known(vocabulary: Vocabulary | Source, separator: str, codes: Codes) -> frozenset[bytes]:
    if not isinstance(vocabulary, Vocabulary):
        vocabulary = known_pieces(vocabulary, separator)
    if not vocabulary:
        warn(
            f"{origin_of(vocabulary)}: the vocabulary is empty, or no count reaches the threshold, "
            "so it is ignored"
        )
    warn_unless_segmented(vocabulary, separator.encode(), codes)
    return frozenset(words_of(vocabulary))
