"""The model: everything that decides how text becomes pieces and, if it has them, ids.

A tokenizer file holds one whole model. `assembling.py` makes one of loose files and options.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from typing import Any

from subword_tools.caching import cached_attribute
from subword_tools.errors import BpeError
from subword_tools.files.writing.overwriting import Needed
from subword_tools.forks import importing
from subword_tools.model.id_table import IdTable
from subword_tools.model.merges import Merges
from subword_tools.spelling import Spelling
from subword_tools.version import __version__


@dataclass(frozen=True, eq=False)
class Model:
    """The merges, how their pieces are written, what stays whole, and the id of each piece."""

    merges: Merges
    spelling: Spelling
    protected: Sequence[str] = ()  # strings that are never split
    glossaries: Sequence[re.Pattern[str]] = ()  # patterns whose matches are never split
    vocabulary: Set[bytes] = frozenset()  # if there is one, any other piece is split further
    table: IdTable | None = None  # a model that has ids is a tokenizer

    # No piece or id depends on the rest.
    split_digits: bool = False  # learning heeds it, when the tokenizer is extended
    made: Mapping[str, Any] = field(default_factory=dict)  # by which release, and from what
    made_from: Sequence[Needed] = ()  # the files that were read; no output may replace one

    @property
    def id_table(self) -> IdTable:
        """The id of each piece. Only for a model that is known to have ids."""
        assert self.table is not None
        return self.table

    @property
    def runs_patterns(self) -> bool:
        """True if segmenting runs the user's patterns, which must stay on the main thread."""
        return bool(self.glossaries)

    @cached_attribute
    def pieces_with_ids(self) -> Set[bytes]:
        """The pieces that have an id. The set is empty unless the model has byte fallback.

        With byte fallback, a protected string that has no id is split like any other text.
        """
        if self.table is None or not self.spelling.byte_fallback:
            return frozenset()
        return self.table.ordinary_pieces

    @cached_attribute
    def known(self) -> Set[bytes]:
        """The pieces that may appear in the output. Any other is split, unless this is empty."""
        if not (self.vocabulary and self.pieces_with_ids):
            return self.vocabulary or self.pieces_with_ids
        allowed = [*self.vocabulary, *map(str.encode, self.spelling.fixed_pieces())]
        return frozenset(piece for piece in allowed if piece in self.pieces_with_ids)

    def __reduce__(self) -> tuple[Any, ...]:
        """Let a model travel to other processes of one release. Nothing keeps such a pickle."""
        with importing():  # which imports this module
            from subword_tools.model.formats.model_states import model_in, state_of
        return model_in, (state_of(self),)

    def special_tokens(self) -> set[bytes]:
        """Return the special tokens, such as </s>, that a word of the text might be taken for.

        With byte fallback there are none, since such a word is always split.
        The unknown token is no danger: its id decodes as the text that it came from.
        """
        if self.table is None or self.spelling.byte_fallback:
            return set()
        roles = self.table.special_ids
        return {self.table.piece_of(roles[role]).encode() for role in roles if role != "unknown"}

    def with_table(self, table: IdTable, byte_fallback: bool = False) -> Model:
        """Return this model with ids. With byte fallback, they must be able to spell any text."""
        self.spelling.refuse_unless_restorable()
        spelling = replace(self.spelling, byte_fallback=True) if byte_fallback else self.spelling
        made = self.made or {"release": __version__, "ids": table.name}
        model = replace(self, spelling=spelling, table=table, made=made)
        if not spelling.byte_fallback:
            return model
        lacking = [
            stand_in
            for piece, stand_in in spelling.last_resorts().items()
            if piece.encode() not in model.known and stand_in.encode() not in model.pieces_with_ids
        ]
        if lacking:
            raise BpeError(
                f"{table.name}: byte fallback needs {len(lacking)} more pieces, such as "
                f"{lacking[0]}; export the table with `byte_fallback` and the `codes`"
            )
        if not model.known:
            raise BpeError(f"{table.name}: it has none of the pieces of the segmenter's vocabulary")
        return model
