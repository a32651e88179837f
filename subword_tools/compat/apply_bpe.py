"""A drop-in replacement for the module `subword_nmt.apply_bpe`."""

import random
import re
from argparse import ArgumentParser
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import IO, Any

from subword_tools import Codes, Segmenter, Vocabulary, cli
from subword_tools.caching import cached_attribute
from subword_tools.compat._dropout import (
    ScriptSegmenter,
    drawing_pipeline,
    segment_file_with,
    segment_with,
)
from subword_tools.compat._tokens import TokenSegmenter, split_until_known
from subword_tools.engine.marks import Pair
from subword_tools.engine.python.drawing_merger import merge_drawing
from subword_tools.engine.python.merging import first_symbols, to_pieces
from subword_tools.files.reading.inputs import Path
from subword_tools.forks import importing
from subword_tools.model.codes import codes_with
from subword_tools.model.formats.codes_formats import check_version
from subword_tools.model.merges import Merges, Mode
from subword_tools.model.vocabulary import known_pieces
from subword_tools.segment.glossaries import cut_at_matches
from subword_tools.segment.pipeline import Pipeline

__all__ = ["BPE", "create_parser", "encode", "isolate_glossary", "read_vocabulary"]

_GAPS = "\r\n "
_WORD = re.compile(r"[^ \r\n]+")
# Assigning to one of the settings of a `BPE` discards all that was derived from them.
_SETTINGS = ("bpe_codes", "version", "separator", "vocab", "glossaries")
_DERIVED = ("_segmenter", "_drawing_pipeline", "_token_segmenter", "bpe_codes_reverse")


class BPE:
    """Segments text with codes, through the methods of subword-nmt's class of this name.

    Assigning to `vocab`, `version`, `separator`, `glossaries` or `bpe_codes` takes effect at the
    next call. Dropout draws from the global `random`, which callers seed.
    """

    # For codes that were learned on raw text, the settings in their header, such as case folding.
    # Otherwise it is empty, and pickles do not hold it.
    _mode: tuple[bool, ...] = ()

    def __init__(
        self,
        codes: Iterable[str],
        merges: int = -1,
        separator: str = "@@",
        vocab: Collection[str] | None = None,
        glossaries: list[str] | None = None,
    ) -> None:
        # Rewind the file if possible, because callers pass one that they have just written.
        with suppress(OSError, AttributeError):
            codes.seek(0)  # type: ignore[attr-defined]
        loaded = Codes.load(codes)
        self._codes = loaded if merges == -1 else loaded[: max(merges, 0)]
        if loaded.core.mode != Mode():
            self._mode = tuple(loaded.core.mode)
        self.version = tuple(map(int, loaded.version.split(".")))
        self.separator = separator
        self.vocab = vocab
        self.glossaries = glossaries or []
        self.cache: dict[str, Any] = {}  # never used, but callers clear it

    def process_line(self, line: str, dropout: float = 0) -> str:
        """Segment a line as `segment` does, but keep the spaces, CRs and LFs around it."""
        if self._mode:
            return self._segment_text(line, dropout)
        core = line.strip(_GAPS)
        has_inner_line_break = "\r" in core or "\n" in core
        # Segmenting the whole line at once is quicker, but bypasses `segment`. So it is not done
        # for a subclass, which may override that method.
        if type(self) is BPE and not has_inner_line_break:
            return self._segment_text(line, dropout)
        start = len(line) - len(line.lstrip(_GAPS))
        end = start + len(core)
        return line[:start] + self.segment(core, dropout) + line[end:]

    def segment(self, sentence: str, dropout: float = 0) -> str:
        """Return a sentence with its words split into pieces.

        Only the space divides words here: a CR or LF inside the sentence is a character.
        """
        if self._mode:
            return self._segment_text(sentence, dropout).rstrip("\r\n")
        words = sentence.strip(_GAPS).split(" ")
        return " ".join(self.segment_tokens(words, dropout))

    def segment_tokens(self, tokens: Iterable[str], dropout: float = 0) -> list[str]:
        """Return the pieces of all the tokens, in one list. Empty tokens are skipped."""
        words = [token for token in tokens if token]
        if not words:
            return []
        # Where no token or separator holds white space, the tokens can go as one line of text.
        if self._mode or _WORD.fullmatch("".join(words) + self.separator):
            return self._segment_text(" ".join(words), dropout).split(" ")
        return [piece for word in words for piece in self._token_segmenter.pieces(word, dropout)]

    def process_lines(
        self, filename: Path, outfile: IO[str], dropout: float = 0, num_workers: int = 1
    ) -> None:
        """Segment the file at a path, and write the result to an open file."""
        if dropout:
            segment_file_with(self._drawing_pipeline, filename, outfile, dropout)
        else:
            self._segmenter.segment_file(filename, outfile, workers=num_workers)

    def _segment_text(self, text: str, dropout: float) -> str:
        if dropout:
            return segment_with(self._drawing_pipeline, text.encode(), dropout).decode()
        return self._segmenter.segment(text)

    @cached_attribute
    def bpe_codes(self) -> dict[Pair, int]:
        """Each merge's place in the codes, from 0. As in subword-nmt, the last comes first."""
        return {pair: rank for rank, pair in reversed(list(enumerate(self._codes)))}

    @cached_attribute
    def bpe_codes_reverse(self) -> dict[str, Pair]:
        """For each piece that a merge makes, the two halves that it joins."""
        return {left + right: (left, right) for left, right in self.bpe_codes}

    @cached_attribute
    def _segmenter(self) -> Segmenter:
        """The `Segmenter` that does the work, built from the attributes as they are now."""
        known = None
        # Leave out entries that are empty or hold a space, CR or LF, as a toolkit's vocabulary may.
        if self.vocab:
            known = Vocabulary(dict.fromkeys(filter(_WORD.fullmatch, self.vocab), 1))
        codes = self._codes
        ranks = vars(self).get("bpe_codes")
        if ranks is not None:  # the caller has read or assigned it, and so may have changed it
            # List the merges by rank, and then once more. The repeats change no rank, but carry the
            # dictionary's order, which decides the merge to undo when two spell the same piece.
            codes = Codes([*sorted(ranks, key=ranks.get), *reversed(ranks)])
        version = ".".join(map(str, self.version))
        check_version(version)
        return Segmenter(
            codes_with(
                Merges(codes.core.lines, version, Mode.of(*self._mode) if self._mode else Mode())
            ),
            separator=self.separator,
            vocabulary=known,
            glossaries=self.glossaries or [],
        )

    @cached_attribute
    def _token_segmenter(self) -> TokenSegmenter:
        return TokenSegmenter(self._segmenter.core.model)

    @cached_attribute
    def _drawing_pipeline(self) -> Pipeline:
        return drawing_pipeline(self._segmenter, random)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in _SETTINGS:
            for derived in _DERIVED:
                vars(self).pop(derived, None)
        super().__setattr__(name, value)

    def __getstate__(self) -> dict[str, Any]:
        """Return what a pickle holds: the attributes, with the merges as `bpe_codes`."""
        state = {**vars(self), "bpe_codes": self.bpe_codes}
        return {name: state[name] for name in state if name not in ("_codes", *_DERIVED)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Restore a pickle of ours or of subword-nmt.

        Its cache is dropped, because dropout may have filled it.
        """
        for name, value in {**state, "cache": {}, "_codes": Codes()}.items():
            if name not in ("glossaries_regex", *_DERIVED):
                setattr(self, name, value)


def encode(
    orig: str,
    bpe_codes: Mapping[Pair, int],
    bpe_codes_reverse: Mapping[str, Pair],
    vocab: Collection[str] | None,
    separator: str,
    version: tuple[int, ...],
    cache: dict[str, Sequence[str]],
    glossaries_regex: re.Pattern[str] | None = None,
    dropout: float = 0,
) -> Sequence[str]:
    """Return one word's pieces, without separators.

    As in subword-nmt, the result is a tuple, a list if `vocab` is given, or the word itself if it
    is a single character.
    """
    if not dropout and orig in cache:
        return cache[orig]
    pieces: Sequence[str]
    if glossaries_regex and glossaries_regex.match(orig):
        pieces = (orig,)
    elif len(orig) == 1:
        return orig
    else:
        symbols = first_symbols(orig, end_stands_alone=version == (0, 1))
        merged = to_pieces(merge_drawing(symbols, bpe_codes, dropout, random.random))
        pieces = (
            split_until_known(merged, bpe_codes_reverse, vocab, separator)
            if vocab
            else tuple(merged)
        )
    if not dropout:
        cache[orig] = pieces
    return pieces


def read_vocabulary(vocab_file: Iterable[str], threshold: int | None) -> set[str]:
    """Read a file of `piece count` lines, and return the pieces whose count reaches `threshold`."""
    return set(known_pieces(vocab_file, "@@", threshold))


def isolate_glossary(word: str, glossary: str) -> list[str]:
    """Cut a word around each match of a pattern: "1934USA" and "USA" give ["1934", "USA"]."""
    return cut_at_matches(word, re.compile(glossary))


def create_parser(subparsers: Any = None) -> ArgumentParser:
    """Return an argparse parser with the options of subword-nmt's `apply-bpe`."""
    with importing():
        from subword_tools.compat import _parsers  # slow to import

    return _parsers.create_parser("apply-bpe", subparsers)


def main() -> None:
    """Run `apply-bpe` as the script `apply_bpe.py`, whose --seed draws as subword-nmt does."""
    cli.main("apply-bpe", segmenter=ScriptSegmenter)


if __name__ == "__main__":
    main()
