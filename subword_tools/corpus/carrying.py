"""Carries what is known of words, such as tags and alignments, over to their pieces."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from itertools import product

from subword_tools.engine.python.text import split_words
from subword_tools.errors import ArgumentError, BpeError, excerpt, warn
from subword_tools.files.inputs import Source, listed
from subword_tools.files.lockstep import read_in_step
from subword_tools.files.outputs import Destination, open_output
from subword_tools.files.sources import ListedSource
from subword_tools.model.merges import Mode
from subword_tools.segment.restoring import spelling_of_pieces

Sentence = list[list[bytes]]  # each word's pieces

_LINK = re.compile(rb"([0-9]{1,9})-([0-9]{1,9})")


class _BadLine(Exception):
    """A line of tags or links that does not fit its sentence. The caller adds the place."""


def carry(
    pieces: Iterable[Source],
    destination: Destination,
    *,
    tags: Source | None = None,
    positions: bool = False,
    alignments: Source | None = None,
    inline: str | None = None,
    to: str = "pieces",
    separator: str = "@@",
    raw: bool = False,
) -> None:
    """Write one of three things for each line of the files of `pieces`.

    `tags` repeats each word's tag for each of its pieces. `positions` writes B, I or E for a word's
    first, inner or last piece, and O for an uncut word. With `inline`, each tag or position is
    written after its piece and that string, as in `low@@|B`. `alignments` has links such as `0-1`
    between two files of pieces, which are renumbered `to` "pieces" or "words".
    """
    texts = listed(pieces, "pieces")
    if [tags is not None, bool(positions), alignments is not None].count(True) != 1:
        raise ArgumentError("give one of `tags`, `positions` and `alignments`")
    _check(len(texts), alignments is not None, inline, to)
    annotations = [source for source in (tags, alignments) if source is not None]
    spelling = spelling_of_pieces(Mode.of(raw), separator)
    files = [ListedSource(file) for file in [*texts, *annotations]]
    needed = [each for file in files for each in file.needed()]

    def read(line: bytes) -> Sentence:
        return spelling.group_into_words(split_words(line))

    convert: Callable[..., list[bytes]] = _positions if positions else _tags
    if alignments is not None:
        convert = _links_to_pieces if to == "pieces" else _links_to_words
    mark = None if inline is None else inline.encode()

    with open_output(destination, needed) as write:
        for blocks in read_in_step([file.input for file in files]):
            for block in blocks[: len(texts)]:
                if block.line == 1 and spelling.would_misread(block.data):
                    warn(f"{block.name}: these look like the pieces of raw text; use `raw`")
                if mark and mark in block.data:
                    warn(f"{block.name}: a piece holds {inline!r} too; choose another `inline`")
            results = []
            lines = (block.data.removesuffix(b"\n").split(b"\n") for block in blocks)
            for index, row in enumerate(zip(*lines, strict=True)):
                arguments = [*map(read, row[: len(texts)]), *row[len(texts) :]]
                try:
                    items = convert(*arguments)
                except _BadLine as error:
                    raise BpeError(f"{blocks[-1].place(index)}: {error}") from None
                if mark:
                    pairs = zip(split_words(row[0]), items, strict=True)
                    items = [piece + mark + item for piece, item in pairs]
                results.append(b" ".join(items) + b"\n")
            write(b"".join(results))


def _check(texts: int, aligns: bool, inline: str | None, to: str) -> None:
    """Refuse arguments of `carry` that do not go together."""
    if texts != (2 if aligns else 1):
        raise ArgumentError("`pieces` takes two files for `alignments`, and otherwise one")
    if to not in (("pieces", "words") if aligns else ("pieces",)):
        raise ArgumentError("`to` is 'pieces' or, for `alignments`, 'words'")
    if inline is not None and (aligns or inline.split() != [inline]):
        raise ArgumentError("`inline` is a mark with no space, for `tags` or `positions`")


def _tags(words: Sentence, line: bytes) -> list[bytes]:
    """Return the line's tags, each repeated for every piece of its word."""
    tags = [*split_words(line)]
    if len(tags) != len(words):
        raise _BadLine(
            f"{len(tags)} tags for {len(words)} words; give one for each, with spaces between"
        )
    return [tag for tag, pieces in zip(tags, words, strict=True) for _ in pieces]


def _positions(words: Sentence) -> list[bytes]:
    """Return B, I or E for a word's first, inner or last piece, and O for an uncut word."""
    positions = []
    for pieces in words:
        if len(pieces) == 1:
            positions.append(b"O")
        else:
            inner = [b"I"] * (len(pieces) - 2)
            positions += [b"B", *inner, b"E"]
    return positions


def _links_to_pieces(source: Sentence, target: Sentence, line: bytes) -> list[bytes]:
    return _relinked(line, _pieces_of_words(source), _pieces_of_words(target), "words")


def _links_to_words(source: Sentence, target: Sentence, line: bytes) -> list[bytes]:
    return _relinked(line, _words_of_pieces(source), _words_of_pieces(target), "pieces")


def _pieces_of_words(words: Sentence) -> list[range]:
    """Return, for each word, the numbers of its pieces."""
    ranges = []
    start = 0
    for pieces in words:
        ranges.append(range(start, start + len(pieces)))
        start += len(pieces)
    return ranges


def _words_of_pieces(words: Sentence) -> list[range]:
    """Return, for each piece, a range that holds only the number of its word."""
    return [range(word, word + 1) for word, pieces in enumerate(words) for _ in pieces]


def _relinked(line: bytes, source: list[range], target: list[range], unit: str) -> list[bytes]:
    """Return the line's links with new numbers, sorted.

    `source` and `target` have, for each old number on their side, the new ones that replace it.
    """
    links: set[tuple[int, int]] = set()
    for word in split_words(line):
        if not (link := _LINK.fullmatch(word)):
            raise _BadLine(f"{excerpt(word)} is no link; write links such as 0-1")
        left, right = int(link[1]), int(link[2])
        if left >= len(source) or right >= len(target):
            raise _BadLine(
                f"the link {left}-{right} is out of range for {len(source)} and {len(target)} "
                f"{unit}; count from 0, with the source first"
            )
        links.update(product(source[left], target[right]))
    return [b"%d-%d" % link for link in sorted(links)]
