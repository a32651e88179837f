"""The public class that applies codes to text.

`engine/python/merging.py` shows how one word merges.
"""

import io
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import cast

from subword_tools.engine.draws import NO_DROPOUT, Draws
from subword_tools.engine.marks import WORD_START
from subword_tools.errors import ArgumentError
from subword_tools.files.driver import read_text, rewrite_file
from subword_tools.files.reading.blocks import MAX_WORD, Block, read_blocks, refuse_cr_line_ends
from subword_tools.files.reading.inputs import Input, Source, listed_input, visible_files
from subword_tools.files.writing.outputs import Destination
from subword_tools.model.assembling import CodesOrTokenizer, model_of
from subword_tools.model.formats.model_states import model_in, state_of
from subword_tools.model.mix_ups import warn_if_already_segmented
from subword_tools.model.model import Model
from subword_tools.model.vocabulary import Vocabulary, as_counts, vocabulary_with
from subword_tools.pickles import State
from subword_tools.segment.ambiguous_pieces import refuse_unrestorable
from subword_tools.segment.dropout import draws_for, draws_for_call
from subword_tools.segment.pipeline import Pipeline
from subword_tools.segment.restoring import restore_text


class Segmenter:
    """Splits words into pieces. It never changes, can be pickled, and may be shared by threads.

    `codes` may be a tokenizer file, which needs no other argument. Otherwise the `separator`
    is `@@` by default.

    Pieces that are not in the `vocabulary` are split further, and with `byte_fallback` down to
    bytes. Matches of the `glossaries`, which are patterns of `re`, are never split, nor are the
    lines of `protect`. `raw` is for codes that were learned on raw text and do not say so.

    Each method takes `dropout`, the probability that a merge is passed over. A line's result then
    depends only on `seed`, its text, and any `line`. With no seed, each call draws a fresh one.
    """

    core: Pipeline  # for the rest of this package, and no part of the public API

    def __init__(
        self,
        codes: CodesOrTokenizer,
        *,
        separator: str | None = None,
        vocabulary: Vocabulary | Source | None = None,
        glossaries: Iterable[str] = (),
        protect: Source | None = None,
        byte_fallback: bool = False,
        raw: bool = False,
    ) -> None:
        model = model_of(
            codes,
            separator=separator,
            vocabulary=vocabulary,
            glossaries=glossaries,
            protect=protect,
            byte_fallback=byte_fallback,
            raw=raw,
        )
        if byte_fallback and not model.known:
            raise ArgumentError(
                "byte fallback needs a vocabulary with entries, to tell what is unknown"
            )
        self._set_up(model)

    def segment(
        self, text: str, *, dropout: float = 0.0, seed: int | None = None, line: int | None = None
    ) -> str:
        """Segment a line, or several: `lowest` -> `low@@ est`.

        With its number as `line`, it gets the dropout that it would get in its file.
        """
        data = checked_text(text)
        if dropout:
            return self._segment_text(data, draws_for_call(data, dropout, seed, line))
        return self._segment_text(data, NO_DROPOUT)

    def segment_lines(
        self, source: Source, *, dropout: float = 0.0, seed: int | None = None
    ) -> Iterator[str]:
        """Yield one result for each string of an iterable, or for each line of a file."""
        draws = draws_for(dropout, seed)
        given = listed_input(source)
        if isinstance(source, Input) or visible_files(given):
            for task in read_text(given):
                block = task.run()
                segmented = block.put_back(self._segment_block(draws, block))
                yield from io.StringIO(segmented.decode(), newline="\n")
        else:
            for number, line in enumerate(cast(Iterable[str], given.source), 1):
                if number == 1:
                    line = line.removeprefix("\ufeff")
                yield self._segment_text(checked_text(line), draws.from_line(number))

    def segment_file(
        self,
        source: Source,
        destination: Destination,
        *,
        dropout: float = 0.0,
        seed: int | None = None,
        workers: int | None = None,
    ) -> None:
        """Segment a whole source on several threads, in bounded memory."""
        rewrite_file(
            source,
            destination,
            partial(self._segment_block, draws_for(dropout, seed)),
            workers,
            needed=self.core.model.made_from,
            runs_patterns=self.core.model.runs_patterns,
        )

    def restore(self, pieces: str) -> str:
        """Undo `segment`: `low@@ est` -> `lowest`."""
        spelling = self.core.model.spelling
        spelling.refuse_unless_restorable()
        return restore_text(pieces, spelling)

    def count_pieces(self, words: Mapping[str, int], *, workers: int | None = None) -> Vocabulary:
        """Return the vocabulary that a text has once it is segmented, from its word counts."""
        return vocabulary_with(self.core.count_pieces(as_counts(words), workers))

    def __getstate__(self) -> State:
        return state_of(self.core.model)

    def __setstate__(self, state: State) -> None:
        self._set_up(model_in(state))

    def _set_up(self, model: Model) -> None:
        self.core = Pipeline(model)
        self._separator = model.spelling.separator_bytes or WORD_START.encode()
        self._has_warned = False

    def _segment_text(self, data: bytes, draws: Draws) -> str:
        """Segment a string, in UTF-8. If it holds the separator, check it as a file would be."""
        if self._separator not in data:  # then there is nothing to warn of
            return self.core.run(data, draws).decode()
        return self._segment_lines(draws, Block(data, "<text>", draws.line)).decode()

    def _segment_block(self, draws: Draws, block: Block) -> bytes:
        """Segment some lines of a file. For raw codes, refuse lines that end in CR alone."""
        if self.core.model.spelling.is_exact:
            refuse_cr_line_ends(block)
        return self._segment_lines(draws, block)

    def _segment_lines(self, draws: Draws, block: Block) -> bytes:
        """Segment some lines, and warn, once, if they seem to be segmented already."""
        refuse_unrestorable(block, self.core.model.spelling)
        pieces = self.core.run(block.data, draws.from_line(block.first_cell))
        if block.line == 1 and not self._has_warned:
            separator = self.core.model.spelling.separator_bytes
            self._has_warned = warn_if_already_segmented(block.data, separator, block.name)
        return pieces


def checked_text(text: str) -> bytes:
    """Return a caller's string as UTF-8.

    Refuse a word or a line that would be too long in a file.
    """
    if not isinstance(text, str):
        raise TypeError(f"the text must be str, not {type(text).__name__}")
    data = text.encode()
    if len(data) > MAX_WORD:
        for _ in read_blocks(io.BytesIO(data)):  # which enforces the limits
            pass
    return data


def without_line_end(text: str) -> str:
    """Return one line without its LF or CRLF. Refuse a text of several lines."""
    if not isinstance(text, str):
        raise TypeError(f"a line must be str, not {type(text).__name__}")
    if text.endswith("\n"):
        text = text.removesuffix("\n").removesuffix("\r")
    if "\n" in text:
        raise ArgumentError(f"{text[:40]!r} is more than one line; give each as an item of a batch")
    return text


def checked_line(text: str) -> str:
    """Return one line without its line end. Refuse several lines, or one that is too long."""
    checked_text(text)
    return without_line_end(text)
