"""Applying codes to text. How one word merges is in `engine/python/merging.py`."""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import cast

from subword_tools.errors import warn
from subword_tools.files.blocks import MAX_WORD, Block, read_blocks
from subword_tools.files.driver import Rewritten, read_text, rewrite_block, rewrite_file
from subword_tools.files.inputs import Input, Source, is_file, peek_for_paths
from subword_tools.files.outputs import Destination
from subword_tools.files.overwriting import Needed, needed_files
from subword_tools.model.codes import Codes
from subword_tools.model.mix_ups import already_segmented
from subword_tools.model.vocabulary import Vocabulary, as_vocabulary, recount
from subword_tools.pickles import State, upgraded, versioned
from subword_tools.segment.pipeline import Pipeline
from subword_tools.segment.restoring import remove_bpe, restore_plain
from subword_tools.segment.seeds import Seeds, seed_for
from subword_tools.segment.separators import first_unrestorable
from subword_tools.segment.settings import Settings


class Segmenter:
    """Splits words into pieces. It never changes, can be pickled, and may be shared by threads.

    Pieces that are not in the `vocabulary` are split further, and with `byte_fallback` down to
    bytes. Matches of the `glossaries`, which are patterns of `re`, are never split, nor are the
    lines of `protect`. `raw` is for codes that were learned on raw text and do not say so.

    Each method takes `dropout`, the probability that a merge is passed over. A line's result then
    depends only on `seed`, its number, and its text. With no seed, each call draws a fresh one.
    """

    def __init__(
        self,
        codes: Codes | Source,
        *,
        separator: str = "@@",
        vocabulary: Vocabulary | Source | None = None,
        glossaries: Iterable[str] = (),
        protect: Source | None = None,
        byte_fallback: bool = False,
        raw: bool = False,
    ) -> None:
        self._set_up(
            Settings.from_arguments(
                codes, separator, vocabulary, glossaries, protect, byte_fallback, raw
            )
        )
        given = {"the codes": codes, "the vocabulary": vocabulary, "the protected list": protect}
        self._needed = [each for role in given for each in needed_files(given[role], role)]

    def segment(
        self, text: str, *, dropout: float = 0.0, seed: int | None = None, line: int | None = None
    ) -> str:
        """Segment a line, or several: `lowest` -> `low@@ est`.

        With its number as `line`, it gets the dropout that it would get in its file.
        """
        data = checked_text(text)
        if dropout:
            return self._segment_text(data, *self._seeds.draws_for(data, dropout, seed, line))
        return self._segment_text(data, 0.0, 0, 1)

    def segment_lines(
        self, source: Source, *, dropout: float = 0.0, seed: int | None = None
    ) -> Iterator[str]:
        """Yield one result for each string of an iterable, or for each line of a file."""
        seed = seed_for(dropout, seed)
        reads_files = isinstance(source, Input) or is_file(source)
        if not reads_files:
            reads_files, source = peek_for_paths(source)
        if reads_files:
            for block in read_text(source):
                segmented, warning = rewrite_block(
                    partial(self._segment_block, dropout, seed), block.run()
                )
                self._warn_once(warning)
                yield from io.StringIO(segmented.decode(), newline="\n")
        else:
            for number, line in enumerate(cast(Iterable[str], source), 1):
                line = line.removeprefix("\ufeff") if number == 1 else line
                yield self._segment_text(checked_text(line), dropout, seed, number)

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
            partial(self._segment_block, dropout, seed_for(dropout, seed)),
            workers,
            needed=self._needed,
            runs_patterns=bool(self._settings.glossaries),
            report=self._warn_once,
        )

    def restore(self, pieces: str) -> str:
        """Undo `segment`: `low@@ est` -> `lowest`."""
        codes, separator = self._settings.codes, self._settings.separator.decode()
        return remove_bpe(
            pieces, separator=separator, byte_fallback=self._settings.byte_fallback, raw=codes.raw
        )

    def count_pieces(self, words: Mapping[str, int], *, workers: int | None = None) -> Vocabulary:
        """The vocabulary of a text once it is segmented, from the counts of its words."""
        return recount(as_vocabulary(words), self._pipeline.for_distinct_words.rewrite, workers)

    def __getstate__(self) -> State:
        return versioned(**self._settings.to_state())

    def __setstate__(self, state: State) -> None:
        self._set_up(Settings.from_state(upgraded(state)))

    def _set_up(self, settings: Settings) -> None:
        self._settings, self._pipeline = settings, Pipeline(settings)
        self._warned, self._seeds = False, Seeds()
        self._needed = []  # the files that it was made from

    def _segment_text(self, data: bytes, dropout: float, seed: int, line: int) -> str:
        if self._settings.separator not in data:
            return self._pipeline.run(data, dropout, seed, line).decode()
        segmented, warning = self._segment_block(dropout, seed, Block(data, "<text>", line))
        self._warn_once(warning)
        return segmented.decode()

    def _segment_block(self, dropout: float, seed: int, block: Block) -> Rewritten:
        segmented = self._pipeline.run(block.data, dropout, seed, block.first_cell)
        separator, byte_fallback = self._settings.separator, self._settings.byte_fallback
        if block.line == 1 and (warning := already_segmented(block.data, separator, block.name)):
            return Rewritten(segmented, warning)
        restored = partial(restore_plain, segmented, separator, byte_fallback, block.name)
        is_settled = self._warned or self._settings.codes.raw  # raw text always comes back
        index = None if is_settled else first_unrestorable(block.data, restored, separator)
        if index is None:
            return Rewritten(segmented)
        return Rewritten(
            segmented,
            f"{block.place(index)}: a word ends in {separator.decode()!r}, so removing the "
            "segmentation will not restore it; choose another `separator`",
        )

    def _warn_once(self, warning: str | None) -> None:
        if warning and not self._warned:
            self._warned = True
            warn(warning)


def checked_text(text: str) -> bytes:
    """A caller's string, held to the limits of a file."""
    if not isinstance(text, str):
        raise TypeError(f"the text must be str, not {type(text).__name__}")
    data = text.encode()
    if len(data) > MAX_WORD:
        for _ in read_blocks(io.BytesIO(data)):  # which enforces the limits
            pass
    return data


def runs_patterns(job: object) -> bool:
    """Whether it is a method of a segmenter with glossaries, or of its encoder, or a `partial`."""
    owner = getattr(getattr(job, "func", job), "__self__", None)
    owner = getattr(owner, "segmenter", owner)
    return isinstance(owner, Segmenter) and bool(owner._settings.glossaries)


def settings_of(segmenter: Segmenter) -> Settings:
    """For the other parts of this package."""
    return segmenter._settings


def pipeline_of(segmenter: Segmenter) -> Pipeline:
    return segmenter._pipeline


def files_needed_by(segmenter: Segmenter) -> list[Needed]:
    return [*segmenter._needed]
