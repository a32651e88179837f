"""Finds the sentences of test sets in a corpus, however they are spaced or composed."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable

import numpy

from subword_tools.corpus.repeats import Flags, Hashes, HashSet, hashes_of
from subword_tools.errors import BpeError
from subword_tools.files.blocks import read_blocks
from subword_tools.files.inputs import Source, name_of
from subword_tools.files.records import refuse_records
from subword_tools.files.word_regex import word_regex_of
from subword_tools.model.lengths import INVISIBLE, WHITE_SPACE

Select = Callable[[bytes], bytes] | None  # applies a word regex

_END_OF_CELL = re.compile(rb"[\t\r\n]|\|\|\|")
_SEGMENT_TAG = re.compile(rb"(?im)^\s*<seg[ >]")


class Excluded:
    """The lines of some test sets, and their cells: the parts between tabs, CRs or `|||`.

    A test set may have other columns than the corpus, or none, so its `columns` are ignored.
    """

    def __init__(self, tests: Iterable[Source]) -> None:
        self._hashes = HashSet()
        for test in tests:
            self._add(test)

    def _add(self, test: Source) -> None:
        refuse_records(test)
        pattern = word_regex_of(test)
        select = pattern.text_rewriter() if pattern else None
        has_words = False
        for block in read_blocks(test):
            if _SEGMENT_TAG.search(block.data):
                raise BpeError(
                    f"{block.name}: the test set is SGML or XML; "
                    "extract its sentences, one on each line"
                )
            for text in {block.data, _END_OF_CELL.sub(b"\n", block.data)}:
                hashes = _plain_hashes(text, select)
                with_words = hashes[hashes != hashes_of(b"\n")]
                self._hashes.add(with_words)
                has_words = has_words or len(with_words) > 0
        if not has_words:
            raise BpeError(f"{name_of(test)}: the test set has no words; check it, or leave it out")

    def found_in(self, text: bytes, select: Select) -> Flags:
        """Return, for each line, whether it or one of its cells is a test sentence."""
        found = self._hashes.has(_plain_hashes(text, select))
        if _has_cells(text):
            numbers: list[int] = []  # for each cell, that of its line
            cells: list[bytes] = []
            for number, line in enumerate(text.split(b"\n")):
                if _has_cells(line):
                    parts = _END_OF_CELL.split(line)
                    numbers += [number] * len(parts)
                    cells += parts
            is_test = self._hashes.has(_plain_hashes(b"\n".join([*cells, b""]), select))
            found[numpy.array(numbers, int)[is_test]] = True
        return found


def _has_cells(text: bytes) -> bool:
    """Return True if the text has a tab, `|||`, or a CR that is not at the end of a line."""
    has_inner_cr = b"\r" in text and b"\r" in text.replace(b"\r\n", b"").removesuffix(b"\r")
    return has_inner_cr or b"\t" in text or b"|||" in text


def _plain_hashes(text: bytes, select: Select) -> Hashes:
    """Hash each line in NFC, with all white space alike and without invisible characters."""
    plain = text.decode().removesuffix("\n") + "\n" if text else ""
    for space in WHITE_SPACE.replace(" ", ""):
        plain = plain.replace(space, " ")
    for character in INVISIBLE:
        plain = plain.replace(character, "")
    # Line by line, only the few lines that are not plainly in NFC take the slow way.
    lines = [unicodedata.normalize("NFC", line).encode() for line in plain.split("\n")]
    words = b"\n".join(lines)
    return hashes_of(select(words) if select else words)
