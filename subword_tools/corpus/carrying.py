"""Carries what is known of words, such as tags and alignments, over to their pieces."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from itertools import product

from subword_tools.corpus.misreading import warn_of_other_spelling
from subword_tools.engine.python.text import split_words
from subword_tools.errors import ArgumentError, BpeError, excerpt, warn
from subword_tools.files.columns import Columns
from subword_tools.files.inputs import Input, Source, listed, name_of
from subword_tools.files.lockstep import read_in_step
from subword_tools.files.outputs import Destination, open_output
from subword_tools.files.sources import ListedSource
from subword_tools.model.merges import Mode
from subword_tools.segment.restoring import spelling_of_pieces

Sentence = list[list[bytes]]  # each word's pieces
Link = tuple[int, int]  # a place in the source, and one in the target

_LINK = re.compile(rb"([0-9]{1,9})-([0-9]{1,9})")
_SPACE_PIECES = {b"<U+0020>", b"<0x20>", b"<U+000D>", b"<0x0D>", b""}  # without their separators
_NO_TAG = b"O"  # for the pieces of a line that has no word


class _Spaces(Sentence):
    """A raw line of spaces alone. Its pieces form one group, which is not a word."""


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

    An `Input` may name one of its `columns`, but no `word_regex`.
    """
    texts = listed(pieces, "pieces")
    if [tags is not None, bool(positions), alignments is not None].count(True) != 1:
        raise ArgumentError("give one of `tags`, `positions` and `alignments`")
    _check(len(texts), alignments is not None, inline, to)
    annotations = [source for source in (tags, alignments) if source is not None]
    spelling = spelling_of_pieces(Mode.of(raw), separator)
    files = [ListedSource(file) for file in [*texts, *annotations]]
    needed = [each for file in files for each in file.needed()]
    columns = [_column_of(file.input) for file in files]

    def read(line: bytes) -> Sentence:
        words = spelling.group_into_words(split_words(line))
        if raw and len(words) == 1 and _spells_only_spaces(words[0], spelling.separator_bytes):
            return _Spaces(words)
        return words

    convert: Callable[..., list[bytes]] = _positions if positions else _tags
    if alignments is not None:
        convert = _links_to_pieces if to == "pieces" else _links_to_words
    mark = None if inline is None else inline.encode()

    with open_output(destination, needed) as write:
        for rows in read_in_step([file.input for file in files]):
            blocks = [
                column.take(block) if column else block
                for column, block in zip(columns, rows, strict=True)
            ]
            for block in blocks[: len(texts)]:
                if block.line == 1:
                    warn_of_other_spelling(block, spelling)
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


def _column_of(file: Input) -> Columns | None:
    """Return the one column that is to be read of a file, or None if whole lines are."""
    if file.word_regex is not None:
        raise ArgumentError(
            f"{name_of(file)}: a `word_regex` would change the pieces, tags or links; leave it out"
        )
    if file.columns is None:
        return None
    columns = Columns(file.columns)
    if len(columns.indices) > 1:
        raise ArgumentError(
            f"{name_of(file)}: `columns` must name one column; give the file once for each"
        )
    return columns


def _spells_only_spaces(pieces: list[bytes], separator: bytes) -> bool:
    return all(piece.strip(separator) in _SPACE_PIECES for piece in pieces)


def _tags(words: Sentence, line: bytes) -> list[bytes]:
    """Return the line's tags, each repeated for every piece of its word."""
    tags = [*split_words(line)]
    if isinstance(words, _Spaces) and not tags:
        tags = [_NO_TAG]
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
    return _relinked(_links(line), _pieces_of_words(source), _pieces_of_words(target), "words")


def _links_to_words(source: Sentence, target: Sentence, line: bytes) -> list[bytes]:
    """Return the links between words, without any link to an end token.

    Marian's decoder aligns the end token too, one place past the last piece. Links that count from
    1 also reach that place, but never the target's piece 0.
    """
    links = _links(line)
    source_words = _words_of_pieces(source)
    target_words = _words_of_pieces(target)
    linked_in_target = {right for _, right in links}
    if 0 in linked_in_target and len(target_words) in linked_in_target:
        links = [
            (left, right)
            for left, right in links
            if left != len(source_words) and right != len(target_words)
        ]
    return _relinked(links, source_words, target_words, "pieces")


def _pieces_of_words(words: Sentence) -> list[range]:
    """Return, for each word, the numbers of its pieces."""
    if isinstance(words, _Spaces):
        return []
    ranges = []
    start = 0
    for pieces in words:
        ranges.append(range(start, start + len(pieces)))
        start += len(pieces)
    return ranges


def _words_of_pieces(words: Sentence) -> list[range]:
    """Return, for each piece, a range that holds only the number of its word."""
    if isinstance(words, _Spaces):
        return [range(0)] * len(words[0])
    return [range(word, word + 1) for word, pieces in enumerate(words) for _ in pieces]


def _links(line: bytes) -> list[Link]:
    """Parse a line of links: `0-1 2-0` -> `[(0, 1), (2, 0)]`."""
    links = []
    for word in split_words(line):
        if not (link := _LINK.fullmatch(word)):
            raise _BadLine(f"{excerpt(word)} is no link; write links such as 0-1")
        links.append((int(link[1]), int(link[2])))
    return links


def _relinked(old: list[Link], source: list[range], target: list[range], unit: str) -> list[bytes]:
    """Return the links with new numbers, sorted.

    `source` and `target` have, for each old number on their side, the new ones that replace it.
    """
    links: set[Link] = set()
    for left, right in old:
        if left >= len(source) or right >= len(target):
            raise _BadLine(
                f"the link {left}-{right} is out of range for {len(source)} and {len(target)} "
                f"{unit}; count from 0, with the source first, and link no end token"
            )
        links.update(product(source[left], target[right]))
    return [b"%d-%d" % link for link in sorted(links)]
