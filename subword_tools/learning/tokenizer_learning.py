"""The public call that learns a tokenizer, or extends one.

A new tokenizer starts as one with no merges, which has only the ids that it cannot do without.
So learning and extending are the same steps: count the texts, weigh them, and grow the tokenizer.
"""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from subword_tools.errors import ArgumentError, warn
from subword_tools.files.reading.inputs import Source, each_file
from subword_tools.files.reading.other_kinds import refuse_records
from subword_tools.ids.encoder import Encoder
from subword_tools.learning import growing_portable, growing_with_separator
from subword_tools.learning.counting import Texts, Words, each_counted
from subword_tools.learning.growing import OnMerge, Weighed
from subword_tools.learning.parity import (
    Translation,
    learn_with_parity,
    read_translations,
)
from subword_tools.learning.running_the_learner import refuse_empty
from subword_tools.learning.starting import new_tokenizer, protecting, tokenizer_to_extend
from subword_tools.learning.weighing import StoredTexts, check_temperature, length_of
from subword_tools.model.counts import Counts, add_up
from subword_tools.model.formats.protected_lists import read_protected
from subword_tools.model.mix_ups import warn_if_segmented
from subword_tools.model.model import Model
from subword_tools.segment.segmenter import Segmenter
from subword_tools.version import __version__

DEFAULT_SIZE = 32000


def learn_tokenizer(
    texts: Texts = (),
    size: int | None = None,
    *,
    toolkit: str | None = None,
    protect: Source | None = None,
    temperature: float = 1.0,
    parity: Iterable[Source] | None = None,
    separator: str | None = None,
    fold_case: bool = False,
    split_digits: bool = False,
    continue_from: Encoder | Source | None = None,
    workers: int | None = None,
    on_merge: OnMerge | None = None,
) -> Encoder:
    """Learn a tokenizer of exactly `size` ids (by default 32,000) from raw texts.

    It writes `▁low est`, as SentencePiece does, unless a `separator` or `fold_case` is given.
    The special tokens of the `toolkit`, by default fairseq, get the first ids. The strings in
    `protect` get the next, and are never split. With `split_digits`, no digit ever merges.
    `parity` has translations of one text, one for each of the `texts`, which are then weighed so
    that the translations take about as many ids each.
    `continue_from` is a tokenizer to extend: its settings stay, and each id keeps its piece. To add
    only protected strings to it, give no texts.
    `temperature`, `fold_case` and `on_merge` are as in `learn_jointly`.
    """
    check_temperature(temperature)
    if parity is not None and temperature != 1:
        raise ArgumentError("`parity` chooses the weights itself, so give no `temperature`")
    tags = read_protected(protect)
    if continue_from is None:
        start = new_tokenizer(toolkit, separator, fold_case, split_digits, tags)
    else:
        old = tokenizer_to_extend(continue_from, toolkit, separator, fold_case, split_digits)
        start = protecting(old, tags)
    learning = _Learning(start, size, on_merge, continue_from is not None, bool(tags))

    if not callable(texts):
        texts = map(_unless_records, each_file(texts, "texts"))
    counts = learning.recording(each_counted(texts, start.spelling, workers))
    if parity is not None:
        model = learning.with_parity(counts, read_translations(parity))
    elif temperature != 1:
        model = learning.with_temperature(counts, temperature)
    else:
        model = learning.grow(Weighed(learning.tokens_of(add_up(counts))))
    return Encoder(Segmenter(learning.finished(model, temperature)))


def _unless_records(text: Words) -> Words:
    refuse_records(text)
    return text


def _unless_empty(words: Counts) -> Counts:
    refuse_empty(words)
    return words


class _Learning:
    """The steps from counted texts to a finished tokenizer, and the record of how it was made."""

    def __init__(
        self,
        start: Model,
        size: int | None,
        on_merge: OnMerge | None,
        extends: bool,
        adds_tags: bool,
    ) -> None:
        self.start = start
        self.on_merge = on_merge
        self.extends = extends
        self.may_lack_text = extends and adds_tags
        self.has_size = size is not None
        self.size = DEFAULT_SIZE if size is None else operator.index(size)
        if self.has_size or not self.may_lack_text:
            self._check_size()
        self.kind = growing_portable if start.spelling.is_portable else growing_with_separator
        self.made: dict[str, Any] = {"inputs": []}

    def recording(self, texts: Iterable[Counts]) -> Iterator[Counts]:
        """Note each text's name and size for the file, and pass its counts on."""
        for words in texts:
            self.made["inputs"].append({"name": words.name, "size": words.text_size})
            yield words

    def tokens_of(self, words: Counts) -> Counts:
        """Cut a text's words into the tokens that merges are learned in."""
        warn_if_segmented(words)
        tokens: Counts = self.kind.tokens_of(words, self.start)
        return tokens

    def grow(self, text: Weighed) -> Model:
        """Return the tokenizer with the merges and pieces that suit the text best."""
        if not text.tokens and self.may_lack_text:
            return self.start
        refuse_empty(text.tokens)
        self._check_size()
        room = self.size - self.start.id_table.size
        if room == 0 and self.extends:
            raise ArgumentError(
                f"{self.start.id_table.name} would have {self.size} ids with no piece from the "
                "text; raise `size` or, to add only protected strings, give no text"
            )
        grown: Model = self.kind.grow(self.start, text, room, self.on_merge)
        return grown

    def with_temperature(self, texts: Iterable[Counts], temperature: float) -> Model:
        """Grow the tokenizer, with the smaller texts weighed up."""
        with self._stored(texts) as stored:
            text = Weighed.of(stored, stored.factors(temperature))
        return self.grow(text)

    def with_parity(self, texts: Iterable[Counts], translations: list[Translation]) -> Model:
        """Grow the tokenizer, with the texts weighed so that the translations are as long."""
        with self._stored(map(_unless_empty, texts)) as stored:
            model, self.made["parity"] = learn_with_parity(self.grow, stored, translations)
        return model

    def finished(self, model: Model, temperature: float) -> Model:
        """Return the tokenizer with the record of how it was made. Warn if it is too small."""
        only_adds_tags = model is self.start and not self.has_size
        size = model.id_table.size if only_adds_tags else self.size
        if model.id_table.size < size:
            warn(
                f"the text is enough for only {model.id_table.size} of {size} ids; "
                "give more text, or a smaller `size`"
            )
        options = {"size": size, "temperature": str(float(temperature))}
        made = {"release": __version__, "options": options, **self.made}
        if self.extends:
            made["continued_from"] = self.start.made
        return replace(model, made=made, made_from=())

    def _stored(self, texts: Iterable[Counts]) -> StoredTexts:
        stored = StoredTexts()
        for words in texts:
            stored.add(self.tokens_of(words), length_of(words, self.start.spelling))
        return stored

    def _check_size(self) -> None:
        least = self.start.id_table.size
        if self.size < least:
            raise ArgumentError(
                f"`size` must be at least {least}, for the special tokens, protected strings and "
                "byte pieces, and any ids that the tokenizer has already"
            )
