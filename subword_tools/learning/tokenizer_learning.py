"""The public call that learns a tokenizer, or extends one.

A new tokenizer starts as one with no merges, which has only the ids that it cannot do without.
So learning and extending are the same steps: count the texts, learn merges, and add pieces.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from subword_tools.engine import kernels
from subword_tools.engine.marks import END_OF_WORD
from subword_tools.engine.unicode import NUMBER, characters
from subword_tools.errors import ArgumentError, BpeError, warn
from subword_tools.files.reading.inputs import Source, each_file
from subword_tools.files.reading.other_kinds import refuse_records
from subword_tools.ids.encoder import Encoder
from subword_tools.learning.choosing import choose_pieces
from subword_tools.learning.counting import Texts, Words, each_counted
from subword_tools.learning.joiners import joiners
from subword_tools.learning.running_the_learner import (
    LearnedMerge,
    next_merges,
    refuse_empty,
    start_learner,
)
from subword_tools.learning.vocabulary_size import merge_until_full
from subword_tools.learning.weighing import check_temperature, weigh_counts
from subword_tools.model.assembling import refuse_contradictions
from subword_tools.model.complete_vocabulary import complete_vocabulary
from subword_tools.model.counts import Counts
from subword_tools.model.formats.model_reader import read_tokenizer
from subword_tools.model.formats.numbering import is_numbered_as, special_tokens_of
from subword_tools.model.formats.protected_lists import read_protected, refuse_unprotectable
from subword_tools.model.id_table import IdTable
from subword_tools.model.merges import Merges, Mode
from subword_tools.model.mix_ups import warn_if_segmented
from subword_tools.model.model import Model
from subword_tools.segment.pipeline import token_stages
from subword_tools.segment.segmenter import Segmenter
from subword_tools.spelling.raw import RawSpelling
from subword_tools.version import __version__

DEFAULT_SIZE = 32000
_MIN_FREQUENCY = 2

OnMerge = Callable[[int, str, str, int], object]


def learn_tokenizer(
    texts: Texts,
    size: int = DEFAULT_SIZE,
    *,
    toolkit: str | None = None,
    protect: Source | None = None,
    temperature: float = 1.0,
    fold_case: bool = False,
    split_digits: bool = False,
    continue_from: Encoder | Source | None = None,
    workers: int | None = None,
    on_merge: OnMerge | None = None,
) -> Encoder:
    """Learn a tokenizer of exactly `size` ids from raw texts, and return its encoder.

    The special tokens of the `toolkit`, by default fairseq, get the first ids. The strings in
    `protect` get the next, and are never split. With `split_digits`, no digit ever merges.
    `continue_from` is a tokenizer to extend: its settings stay, and each id keeps its piece.
    `temperature`, `fold_case` and `on_merge` are as in `learn_jointly`.
    """
    check_temperature(temperature)
    start = _starting_model(continue_from, toolkit, fold_case, split_digits, protect)
    learning = _Learning(start, operator.index(size), temperature, workers, on_merge)
    if not callable(texts):
        texts = map(_unless_records, each_file(texts, "texts"))
    return Encoder(Segmenter(learning.run(each_counted(texts, start.spelling, workers))))


def _unless_records(text: Words) -> Words:
    refuse_records(text)
    return text


def _starting_model(
    continue_from: Encoder | Source | None,
    toolkit: str | None,
    fold_case: bool,
    split_digits: bool,
    protect: Source | None,
) -> Model:
    """Return the tokenizer that learning adds to, which already has the new protected strings."""
    if continue_from is not None:
        start = _tokenizer_to_extend(continue_from)
        refuse_contradictions(
            start,
            toolkit=toolkit is not None and not is_numbered_as(toolkit, start.id_table),
            fold_case=fold_case and not start.merges.mode.fold_case,
            split_digits=split_digits and not start.split_digits,
        )
        return _protecting(start, read_protected(protect))
    special_tokens = special_tokens_of(toolkit or "fairseq")
    table = IdTable("<tokenizer>", [(token, n) for n, token in enumerate(special_tokens)])
    spelling = RawSpelling("@@", True, bool(fold_case), joiners(), punctuation_runs=True)
    merges = Merges(mode=Mode.of(True, fold_case))
    start = Model(merges, spelling, table=table, split_digits=bool(split_digits))
    return _with_pieces(_protecting(start, read_protected(protect)), spelling.last_resorts())


class _Learning:
    """Adds merges and pieces to a tokenizer. It checks its arguments before any text is read."""

    def __init__(
        self,
        start: Model,
        size: int,
        temperature: float,
        workers: int | None,
        on_merge: OnMerge | None,
    ) -> None:
        if size < start.id_table.size:
            raise ArgumentError(
                f"`size` must be at least {start.id_table.size}, for the special tokens, protected "
                "strings and byte pieces, and any ids that the tokenizer has already"
            )
        self.start = start
        self.size = size
        self.room = size - start.id_table.size
        self.temperature = temperature
        self.workers = workers
        self.on_merge = on_merge
        # Some merges only lead to larger pieces, and get no id. So more are learned than fit.
        self.merges_to_learn = self.room + self.room // 4
        self._inputs: list[dict[str, Any]] = []

    def run(self, texts: Iterable[Counts]) -> Model:
        """Learn from texts that were counted in this tokenizer's spelling."""
        start = self.start
        words = weigh_counts(map(self._recorded, texts), self.temperature, start.spelling)
        if self.room == 0 and start.made:  # there was room for new protected strings at most
            if words:
                raise ArgumentError(
                    f"{start.id_table.name} would have {self.size} ids with no piece from the "
                    "text; raise `size` or, to add only protected strings, give no text"
                )
            return replace(start, made=self._record())
        warn_if_segmented(words)
        marked_tokens = words.recount(kernels.Sequence(token_stages(start)).rewrite, self.workers)
        del words  # the learner needs the memory
        learner = self._start_learner(marked_tokens)

        if start.spelling.byte_fallback:
            merges = self._with_merges(next_merges(learner, self.merges_to_learn))
            del learner
            pieces = marked_tokens.recount(merges.stage().rewrite, self.workers)
            with_ids = {piece.encode() for piece in start.id_table.ids}
            new_pieces, useful = choose_pieces(pieces, merges, start.spelling, with_ids, self.room)
            # A merge that leads to no id would only ever be undone. The old merges all stay.
            old = len(start.merges)
            new_merges = [merge for merge in merges.pairs[old:] if merge in useful]
            merges = merges.with_pairs(merges.pairs[:old] + new_merges)
        else:
            merges, new_pieces = self._with_an_id_for_every_merge(learner)

        tokenizer = _with_pieces(replace(start, merges=merges), new_pieces)
        if tokenizer.id_table.size < self.size:
            warn(
                f"the text is enough for only {tokenizer.id_table.size} of {self.size} ids; "
                "give more text, or a smaller `size`"
            )
        return replace(tokenizer, made=self._record(), made_from=())

    def _recorded(self, words: Counts) -> Counts:
        """Note a text's name and size for the file, and pass its counts on."""
        self._inputs.append({"name": words.name, "size": words.text_size})
        return words

    def _record(self) -> dict[str, Any]:
        """Return how the tokenizer was made. The options that are settings stand with those."""
        options = {"size": self.size, "temperature": str(float(self.temperature))}
        made = {"release": __version__, "options": options, "inputs": self._inputs}
        if self.start.made:
            made["continued_from"] = self.start.made
        return made

    def _start_learner(self, marked_tokens: Counts) -> kernels.Learner:
        tokens = marked_tokens.recount(kernels.BareTokens().rewrite, self.workers)
        refuse_empty(tokens)
        digits: Iterable[str] = ()
        if self.start.split_digits:
            digits = (c for c in set(tokens.lines().decode()) if characters().kind(c) == NUMBER)
        old = self.start.merges
        return start_learner(tokens, old, _MIN_FREQUENCY, self.merges_to_learn, list(digits))

    def _with_merges(self, new: Iterator[LearnedMerge]) -> Merges:
        """Return the old merges and then the new ones, and report each new one."""
        pairs = list(self.start.merges.pairs)
        for left, right, frequency in new:
            if self.on_merge:
                self.on_merge(len(pairs), left, right, frequency)
            pairs.append((left, right))
        return self.start.merges.with_pairs(pairs)

    def _with_an_id_for_every_merge(self, learner: kernels.Learner) -> tuple[Merges, list[str]]:
        """Return the merges and the new pieces for a packed model that has no byte fallback.

        Such a model cannot split a piece that has no id, so there is nothing to choose. Each new
        character gets its ids, and then each merge, until the table is full.
        """
        symbols = learner.alphabet().decode().split("\n")[:-1]
        alphabet = [symbol.removesuffix(END_OF_WORD) for symbol in symbols]
        no_merges = Merges(mode=self.start.merges.mode)
        complete = complete_vocabulary(self.start.spelling, alphabet, no_merges, protected=())
        old_pieces = self.start.id_table.ids
        complete.pieces = dict.fromkeys([*old_pieces, *complete.pieces])
        least = self.start.id_table.size + len(complete.pieces) - len(old_pieces)
        if self.size < least:
            raise ArgumentError(f"`size` must be at least {least}, for the new characters")
        new_merges = merge_until_full(learner, complete, len(old_pieces) + self.room)
        return self._with_merges(new_merges), list(complete.pieces)


def _tokenizer_to_extend(given: Encoder | Source) -> Model:
    tokenizer = given.core.model if isinstance(given, Encoder) else read_tokenizer(given)
    if tokenizer.merges.end_stands_alone:
        name = tokenizer.id_table.name
        raise BpeError(f"{name}: its codes are of version 0.1, and cannot be extended")
    return tokenizer


def _protecting(tokenizer: Model, strings: list[str]) -> Model:
    """Return the tokenizer with more protected strings, each with an id."""
    table = tokenizer.id_table
    spelling = tokenizer.spelling
    refuse_unprotectable(strings, spelling)
    for token in map(table.piece_of, table.special_ids.values()):
        if token in strings:
            raise BpeError(
                f"{token!r} cannot be protected, as text never becomes a special token; leave it "
                "out, since it has an id already"
            )
    protected = list(dict.fromkeys([*tokenizer.protected, *strings]))
    complete = complete_vocabulary(spelling, [], Merges(), strings)
    other_forms = [piece for piece in complete.pieces if piece not in spelling.fixed_pieces()]
    return _with_pieces(replace(tokenizer, protected=protected), strings + other_forms)


def _with_pieces(tokenizer: Model, pieces: Iterable[str]) -> Model:
    """Return the tokenizer with an id for each of these pieces that has none, after its highest."""
    table = tokenizer.id_table
    new = [piece for piece in dict.fromkeys(pieces) if piece not in table.ids]
    rows = [(piece, number) for number, piece in enumerate(new, table.size)]
    return replace(
        tokenizer,
        table=IdTable(table.name, table.entries + rows, table.special_ids),
        vocabulary=tokenizer.vocabulary and {*tokenizer.vocabulary, *map(str.encode, new)},
    )
