"""Finds the sentences of test sets in a training corpus, so that `clean` can drop them.

Sentences match even if they differ in white space, or in how Unicode composes their accents.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache
from itertools import chain

import numpy

from subword_tools.corpus.repeats import Flags, Hashes, HashSet, hashes_of
from subword_tools.engine import kernels
from subword_tools.errors import BpeError
from subword_tools.files.reading.blocks import read_blocks
from subword_tools.files.reading.inputs import Source, name_of
from subword_tools.files.reading.other_kinds import refuse_records
from subword_tools.files.reading.word_regex import word_selector
from subword_tools.segment.lengths import INVISIBLE, WHITE_SPACE

Select = Callable[[bytes], bytes] | None  # applies a word regex

# The tag of a segment, or a first line such as `{"text": "..."}`.
_MARKUP = re.compile(rb'(?i)</seg>|<seg id=|\A\s*\{\s*"[^"\n]+"\s*:.*\}\s*(?:\n|\Z)')


class Excluded:
    """The sentences of some test sets, kept as hashes, to be looked for in a training corpus.

    Each line counts as a sentence, and so does each of its cells: the parts between tabs, CRs or
    `|||`. A test set may have other columns than the corpus, so its `columns` are ignored.
    """

    def __init__(self, tests: Iterable[Source]) -> None:
        self._hashes = HashSet()
        for test in tests:
            self._add(test)

    def _add(self, test: Source) -> None:
        refuse_records(test)
        select = word_selector(test)
        has_words = False
        for block in read_blocks(test, remedy="save the file as UTF-8"):
            if _MARKUP.search(block.data):
                raise BpeError(
                    f"{block.name}: the test set is SGML, XML or JSON Lines; "
                    "extract its sentences, one on each line"
                )
            parts = chain.from_iterable(map(_parts_of, block.data.split(b"\n")))
            sentences = [part for part in parts if part.decode().strip(WHITE_SPACE + INVISIBLE)]
            hashes = _plain_hashes([*sentences, *map(_requoted, sentences)], select)
            with_words = hashes[hashes != hashes_of(b"\n")]
            self._hashes.add(with_words)
            has_words = has_words or len(with_words) > 0
        if not has_words:
            raise BpeError(f"{name_of(test)}: the test set has no words; check it, or leave it out")

    def found_in(self, text: bytes, hashes: Hashes, select: Select) -> Flags:
        """Return, for each line, whether it or one of its cells is a test sentence.

        `hashes` has a hash of each line as it stands. Only lines with tabs, odd spaces or the like
        are normalised and hashed again. `select` applies the corpus's word regex, if it has one.
        """
        found = self._hashes.has(hashes)
        unusual = kernels.unusual_lines(text, _classes())
        lines = kernels.keep_lines(text, unusual).split(b"\n")
        numbers: list[int] = []  # for each part, that of its line
        parts: list[bytes] = []
        for number, line in zip(numpy.frombuffer(unusual, bool).nonzero()[0], lines, strict=False):
            forms = _parts_of(line)
            numbers += [int(number)] * len(forms)
            parts += forms
        is_test = self._hashes.has(_plain_hashes(parts, select))
        found[numpy.array(numbers, int)[is_test]] = True
        return found


def _parts_of(line: bytes) -> set[bytes]:
    """Return the line, and each part of it between tabs, CRs or `|||`."""
    line = line.strip()
    return {line, *line.replace(b"\r", b"\t").replace(b"|||", b"\t").split(b"\t")}


def _requoted(cell: bytes) -> bytes:
    """Quote a cell as a spreadsheet does, or undo that if it is quoted so already."""
    if re.fullmatch(rb'"(?:[^"]|"")*"', cell):
        return cell[1:-1].replace(b'""', b'"')
    return b'"%s"' % cell.replace(b'"', b'""')


def _plain_hashes(lines: Iterable[bytes], select: Select) -> Hashes:
    """Hash each line in NFC, with all white space alike and without invisible characters."""
    text = b"\n".join([*lines, b""]).decode()
    for space in WHITE_SPACE:
        text = text.replace(space, " ")
    for character in INVISIBLE:
        text = text.replace(character, "")
    plain = "\n".join(unicodedata.normalize("NFC", line) for line in text.split("\n")).encode()
    return hashes_of(select(plain) if select else plain)


@cache
def _classes() -> bytes:
    """Return a byte for each character, by which the engine finds lines that need normalising.

    It has each character's combining class, since NFC sorts marks by it. It has 255 for one that
    may end a cell, be replaced, or be composed with the one before, and for all past U+FFFF.
    """
    characters = list(map(chr, range(0x10000)))
    classes = bytearray(map(unicodedata.combining, characters)).ljust(0x30000, b"\xff")
    unusual = set(WHITE_SPACE + INVISIBLE + "|") - {" "}
    for character in characters:
        if (parts := unicodedata.normalize("NFD", character)) != character:
            is_composed = unicodedata.is_normalized("NFC", character)
            unusual.update(parts[1:] if is_composed else character)
    for character in unusual:
        classes[ord(character)] = 255
    return bytes(classes)
