"""Picks the text out of an input, as its `columns` and `word_regex` ask."""

from __future__ import annotations

import operator
from collections.abc import Callable, Collection, Iterator
from functools import partial

from subword_tools.errors import BpeError, warn
from subword_tools.inputs import Block, Source, as_input, read_blocks
from subword_tools.rewriting import WordRewriter, distinct_words


class Columns:
    """Makes each chosen cell a line of its own, so that no other code need know of columns."""

    def __init__(self, numbers: Collection[int]) -> None:
        self.indices = sorted({operator.index(number) - 1 for number in numbers})
        if not self.indices or self.indices[0] < 0:
            raise ValueError("columns must be one or more numbers, counted from 1")

    def take(self, block: Block) -> Block:
        if block.line == 1 and b"\n" not in block.data and block.data.count(b"\r") > 1:
            warn(f"{block.name}: lines that end in CR alone are read as one row; end them with LF")
        cells = [row[index] for row in self._rows(block) for index in self.indices]
        return block._replace(
            data=b"\n".join([*cells, b""]),
            cells=len(self.indices),
            put_back=partial(self._put_back, block),
        )

    def _put_back(self, block: Block, text: bytes) -> bytes:
        if (tab := text.find(b"\t")) >= 0:
            place = block.place(text.count(b"\n", 0, tab) // len(self.indices))
            raise BpeError(
                f"{place}: a column would gain a tab, from the separator or a byte piece"
            )
        cells, lines = iter(text.split(b"\n")), []
        for row in self._rows(block):
            for index in self.indices:
                row[index] = next(cells)
            lines.append(b"\t".join(row))
        ending = b"\n" * block.data.endswith(b"\n")
        return _keeping_last_line(block.data, b"\n".join(lines) + ending)

    def _rows(self, block: Block) -> Iterator[list[bytes]]:
        needed = self.indices[-1] + 1
        lines = block.data.removesuffix(b"\n").split(b"\n") if block.data else []
        for number, line in enumerate(lines):
            row = line.split(b"\t", needed)
            if len(row) < needed:
                problem = f"it has only {len(row)}; separate columns with tabs"
                if not line.strip():
                    problem = "the line is blank; delete it"
                raise BpeError(
                    f"{block.place(number)}: column {needed} is asked for, but {problem}"
                )
            yield row


class WordRegex:
    r"""Replaces a word by the pattern's matches in it: `ka-mi!` and `\p{L}+` -> `ka mi`."""

    def __init__(self, pattern: str) -> None:
        import regex  # slow to import

        if not pattern:
            raise ValueError("the word regex is empty, so it would drop every word")
        try:
            compiled = regex.compile(pattern)
        except regex.error as error:
            raise ValueError(f"the word regex {pattern!r} is no pattern: {error}") from None
        self._matches: Callable[[str], list[str]] = compiled.findall
        if compiled.groups:  # findall would give the groups, not the matches
            self._matches = lambda word: [match[0] for match in compiled.finditer(word)]

    def rewrite_list(self, words: bytes) -> bytes:
        """For words that stand one a line."""
        return "\n".join([*map(self._replace, distinct_words(words)), ""]).encode()

    def changes(self, words: list[str]) -> dict[bytes, bytes]:
        replaced = zip(words, map(self._replace, words), strict=True)
        return {word.encode(): new.encode() for word, new in replaced if new != word}

    def _replace(self, word: str) -> str:
        return " ".join(filter(None, self._matches(word)))


def word_regex_of(source: Source) -> WordRegex | None:
    pattern = as_input(source).word_regex
    return None if pattern is None else WordRegex(pattern)


def word_selector(source: Source) -> Callable[[bytes], bytes]:
    """Applies the source's word regex, if it has one, to text. It serves one thread at a time."""
    pattern = word_regex_of(source)
    if not pattern:
        return lambda text: text
    rewrite = WordRewriter(pattern.changes)
    return lambda text: _keeping_last_line(text, rewrite(text))


def _keeping_last_line(before: bytes, after: bytes) -> bytes:
    """A last line that has no LF would vanish with its last word, so it gets one."""
    emptied = before[-1:] not in b"\n" and after[-1:] in b"\n"
    return after + b"\n" if emptied else after


def read_cells(source: Source, *, scale: int = 1, live: bool = False) -> Iterator[Block]:
    """As `read_blocks`, but only the source's columns, if it names any."""
    blocks = read_blocks(source, scale=scale, live=live)
    numbers = as_input(source).columns
    return blocks if numbers is None else map(Columns(numbers).take, blocks)


def read_text(source: Source) -> Iterator[Block]:
    """Blocks of the selected text, as soon as they arrive."""
    select = word_selector(source)
    return (block._replace(data=select(block.data)) for block in read_cells(source, live=True))
