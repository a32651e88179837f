"""Picks the text out of an input, as its `word_regex` asks."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from subword_tools.inputs import Block, Source, as_input, read_blocks
from subword_tools.rewriting import WordRewriter, distinct_words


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


def read_text(source: Source) -> Iterator[Block]:
    """Blocks of the selected text, as soon as they arrive."""
    select = word_selector(source)
    return (block._replace(data=select(block.data)) for block in read_blocks(source, live=True))
