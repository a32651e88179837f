"""Checks a segmenter's arguments, and turns them into the plain data that it runs on."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from subword_tools.codes import Codes, as_codes
from subword_tools.engine import kernels
from subword_tools.engine.marks import CUT
from subword_tools.errors import warn
from subword_tools.filtering import Table, split_unknown
from subword_tools.glossaries import Glossaries
from subword_tools.inputs import Source
from subword_tools.protecting import Protected
from subword_tools.restoring import encode_separator
from subword_tools.vocabulary import Vocabulary, warn_unless_segmented


class Plan(NamedTuple):
    codes: Codes
    separator: bytes
    inner: Table  # the vocabulary filter, for pieces inside a word
    last: Table  # and at its end
    glossaries: Glossaries
    known: set[bytes] | None  # with byte fallback, the pieces that need none

    def fill(self, inner: kernels.Replacements, last: kernels.Replacements, joint: bytes) -> None:
        """Hand the filter to an engine, with `joint` between the parts of a piece."""
        for replacements, table in (inner, self.inner), (last, self.last):
            replacements.add({piece: parts.replace(CUT, joint) for piece, parts in table.items()})


def make_plan(
    codes: Codes | Source,
    separator: str,
    vocabulary: Vocabulary | Source | None,
    glossaries: Iterable[str],
    protect: Source | None,
    byte_fallback: bool,
) -> Plan:
    codes, encoded = as_codes(codes), encode_separator(separator, byte_fallback)
    known = set() if vocabulary is None else _known_pieces(vocabulary, encoded)
    if byte_fallback and not known:
        raise ValueError("byte fallback needs a vocabulary with entries, to tell what is unknown")
    inner, last = split_unknown(codes._body, known, encoded) if known else ({}, {})
    kept = Glossaries(glossaries, None if protect is None else Protected(protect))
    return Plan(codes, encoded, inner, last, kept, known if byte_fallback else None)


def _known_pieces(vocabulary: Vocabulary | Source, separator: bytes) -> set[bytes]:
    if not isinstance(vocabulary, Vocabulary):
        vocabulary = Vocabulary.load(vocabulary)
    known = {*vocabulary._words()}
    if not known:
        warn(
            f"{vocabulary._name}: the vocabulary is empty, or no count reaches the threshold, "
            "so it is ignored"
        )
    warn_unless_segmented(vocabulary, separator)
    return known
