"""All that decides a segmenter's result, checked and read into plain data."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence, Set
from typing import TYPE_CHECKING, NamedTuple

from subword_tools.errors import ArgumentError, BpeError
from subword_tools.files.reading.inputs import Source
from subword_tools.files.writing.overwriting import Needed
from subword_tools.model.codes import codes_with
from subword_tools.model.merges import Merges
from subword_tools.model.mix_ups import refuse_unless_segmented
from subword_tools.model.vocabulary import Vocabulary, known_pieces
from subword_tools.pickles import State
from subword_tools.segment.glossaries import compile_glossaries
from subword_tools.segment.protected_strings import read_protected, refuse_unprotectable
from subword_tools.spelling import Spelling, spelling_for

if TYPE_CHECKING:
    from subword_tools.model.formats.tokenizer_file import TokenizerFile
    from subword_tools.model.id_table import IdTable


class Settings(NamedTuple):
    """The merges, the spelling, and the options that add stages to the pipeline."""

    merges: Merges
    spelling: Spelling
    known: Set[bytes] = frozenset()  # the vocabulary; if it is empty, nothing is filtered
    glossaries: Sequence[re.Pattern[str]] = ()
    protected: frozenset[str] = frozenset()
    made_from: Sequence[Needed] = ()  # the files that these came from; no output may replace one
    with_ids: Set[bytes] = frozenset()  # if there are any, even kept pieces must be among them
    special_tokens: frozenset[bytes] = frozenset()  # of the id table; text must not become one
    tokenizer: TokenizerFile | None = None  # if all the above came from one

    @property
    def runs_patterns(self) -> bool:
        """True if segmenting runs the user's patterns, which must stay on the main thread."""
        return bool(self.glossaries)

    def keeping_whole(self, glossaries: Iterable[str], protect: Source | None) -> Settings:
        """Return these settings with the `glossaries` and `protect` arguments of a public call."""
        protected = frozenset(read_protected(protect))
        refuse_unprotectable(protected, self.spelling)
        return self._replace(protected=protected, glossaries=compile_glossaries(glossaries))

    def filtered_by(self, vocabulary: Vocabulary | Source | None) -> Settings:
        """Return these settings with the `vocabulary` argument of a public call."""
        known = frozenset() if vocabulary is None else self._read_known(vocabulary)
        if self.spelling.byte_fallback and not known:
            raise ArgumentError(
                "byte fallback needs a vocabulary with entries, to tell what is unknown"
            )
        return self._replace(known=known)

    def avoiding_tokens_of(self, table: IdTable) -> Settings:
        """Return settings under which text never becomes the start, end or padding token.

        The unknown token is no danger: its id decodes as the text that it came from.
        """
        ids = [number for role, number in table.special_ids.items() if role != "unknown"]
        return self._replace(special_tokens=frozenset(table.piece_of(n).encode() for n in ids))

    def falling_back_on(self, table: IdTable) -> Settings:
        """Return these settings with byte fallback on, and with only the table's pieces as known.

        A table that lacks a piece which byte fallback may write is refused.
        """
        spelling = self.spelling.with_byte_fallback()
        with_ids = table.ordinary_pieces
        known = with_ids
        if self.known:
            allowed = [*self.known, *map(str.encode, spelling.fixed_pieces())]
            known = frozenset(piece for piece in allowed if piece in with_ids)
        lacking = [
            stand_in
            for piece, stand_in in spelling.last_resorts().items()
            if piece.encode() not in known and stand_in.encode() not in with_ids
        ]
        if lacking:
            raise BpeError(
                f"{table.name}: byte fallback needs {len(lacking)} more pieces, such as "
                f"{lacking[0]}; export the table with `byte_fallback` and the `codes`"
            )
        if not known:
            raise BpeError(f"{table.name}: it has none of the pieces of the segmenter's vocabulary")
        return self._replace(spelling=spelling, known=known, with_ids=with_ids)

    def to_state(self) -> State:
        """Return what a pickle holds: plain data, and public classes."""
        return {
            "codes": codes_with(self.merges),
            "separator": self.spelling.separator_bytes,
            "known": sorted(self.known),
            "glossaries": [(pattern.pattern, pattern.flags) for pattern in self.glossaries],
            "protected": sorted(self.protected),
            "byte_fallback": self.spelling.byte_fallback,
        }

    @classmethod
    def from_state(cls, state: State) -> Settings:
        """Undo `to_state`."""
        merges = state["codes"].core
        return cls(
            merges,
            spelling_for(merges.mode, state["separator"].decode(), state["byte_fallback"]),
            known=frozenset(state["known"]),
            glossaries=[re.compile(pattern, flags) for pattern, flags in state["glossaries"]],
            protected=frozenset(state["protected"]),
        )

    def _read_known(self, vocabulary: Vocabulary | Source) -> frozenset[bytes]:
        """Return the pieces of a vocabulary, unless it has none, or none of ours."""
        if not isinstance(vocabulary, Vocabulary):
            vocabulary = known_pieces(vocabulary, self.spelling.separator)
        pieces = vocabulary.core
        if not pieces:
            raise BpeError(
                f"{pieces.name}: the vocabulary is empty, or no count reaches the `threshold`; "
                "give one that has pieces, or none"
            )
        refuse_unless_segmented(pieces, self.spelling.separator_bytes, self.merges)
        return frozenset(pieces.words())


def settings_for(merges: Merges, separator: str = "@@", byte_fallback: bool = False) -> Settings:
    """Return the settings that apply the merges in their own mode, with no further option."""
    return Settings(merges, spelling_for(merges.mode, separator, byte_fallback))
