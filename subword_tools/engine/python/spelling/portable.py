"""The loops of the portable spelling, in which ▁ stands for the space before each word."""

from __future__ import annotations

import codecs
import re

from subword_tools.engine.draws import NO_DROPOUT, Draws
from subword_tools.engine.marks import EXTRA_SPACE, GLUE, INDENT, KEEP, LONE_CR, WORD_START, Marked
from subword_tools.engine.python.rewriting import Rewriter
from subword_tools.engine.python.spelling.raw_splitting import TOKEN, WORD
from subword_tools.engine.python.spelling.restorers import Line, Restorer
from subword_tools.engine.unicode import ESCAPED

_START = WORD_START.encode()
# Text that no stage after this one could tell from a mark. It is written as its bytes at once.
_AS_BYTES = {_START: [b"<0xE2>", b"<0x96>", b"<0x81>"], LONE_CR: [b"<0x0D>"]}
_BYTE_PIECE = re.compile(rb"<0x([0-9A-F]{2})>")


class WordStarter(Rewriter):
    """Puts ▁ before each word, and writes a lone ▁ for each further space.

    A protected string never takes the ▁, so `<2de>` becomes `▁ <2de>`. A ▁ in the text, and a CR
    that ends no line, become byte pieces.
    """

    def rewrite(self, text: bytes, dropout: Draws = NO_DROPOUT) -> bytes:
        """Replace each word by its tokens, of which the first starts with ▁."""
        return WORD.sub(lambda word: _started(word[0]), text)


def _started(word: bytes) -> bytes:
    """Return one word's tokens, with GLUE between them. An earlier stage may have cut it."""
    # A word that GapMarker made has a mark for each space.
    if word.startswith(KEEP + EXTRA_SPACE):
        return b" ".join([GLUE + KEEP + _START] * word.count(EXTRA_SPACE))
    if word.startswith(KEEP + INDENT):
        spaces = [KEEP + _START + GLUE] * word.count(INDENT)
        empty_word = [_START] if word.endswith(EXTRA_SPACE) else []
        return b" ".join(spaces + empty_word)

    tokens = []
    for part in map(Marked.parse, word.split(b" ")):
        if part.kept:
            tokens.append(KEEP + part.text)
            continue
        for text in filter(None, re.split(b"(%s|%s)" % (_START, LONE_CR), part.text)):
            tokens += [KEEP + piece for piece in _AS_BYTES[text]] if text in _AS_BYTES else [text]
    if tokens[0].startswith(KEEP):
        tokens.insert(0, b"")
    return _START + (GLUE + b" ").join(tokens)


class WordCutter(Rewriter):
    """Cuts each word into the parts that a piece may be learned from: `(low),` -> `▁( low ),`.

    A part is a run of letters, or of digits and punctuation. Protected strings are dropped, and so
    are the characters that are always bytes. `kinds` is the table of `Characters`.
    """

    def __init__(self, kinds: bytes) -> None:
        self.kinds = kinds

    def rewrite(self, text: bytes, dropout: Draws = NO_DROPOUT) -> bytes:
        """Replace each word by its parts, with one space between them, and no marks."""
        return WORD.sub(lambda word: self._cut(word[0]), text)

    def _cut(self, word: bytes) -> bytes:
        parts = [WORD_START]
        for index, token in enumerate(map(Marked.parse, word.split(b" "))):
            text = "" if token.kept else token.text.replace(LONE_CR, b"\r").decode()
            kinds = bytes(self.kinds[ord(character)] for character in text)
            for match in TOKEN.finditer(kinds):
                start, end = match.span()
                if kinds[start] == ESCAPED:
                    continue
                if index == 0 and start == 0:
                    parts[0] += text[start:end]
                else:
                    parts.append(text[start:end])
        return " ".join(parts).encode()


class PortableRestorer(Restorer):
    """Joins all the pieces of a line, and turns each ▁ into a space: `▁low est ▁cost`."""

    def __init__(self) -> None:
        super().__init__(separator=b"", byte_fallback=True)

    def start_line(self) -> Line:
        return _PortableLine(self)


class _PortableLine(Line):
    """Restores one line. A byte that makes no character, or a line end, becomes U+FFFD."""

    _is_at_start = True

    def add(self, piece: bytes) -> bytes:
        byte_piece = _BYTE_PIECE.fullmatch(piece)
        if not byte_piece:
            return self._end_bytes() + self._add_piece(piece) if piece else b""
        data = self._unfinished + bytes([int(byte_piece[1], 16)])
        characters, used = codecs.utf_8_decode(data, "surrogateescape", False)
        self._unfinished = data[used:]
        return self._add_characters(characters, goes_on=True)

    def _add_piece(self, piece: bytes) -> bytes:
        return self._without_first_space(piece.replace(_START, b" "))

    def _add_characters(self, characters: str, goes_on: bool) -> bytes:
        # `surrogateescape` gives a byte that is part of no character as U+DC80 to U+DCFF.
        return self._without_first_space(re.sub("[\n\udc80-\udcff]", "\ufffd", characters).encode())

    def _without_first_space(self, text: bytes) -> bytes:
        """Drop the space that segmenting put before the line."""
        if text and self._is_at_start:
            self._is_at_start = False
            return text.removeprefix(b" ")
        return text


def first_merge_out_of_order(merges: bytes) -> int:
    """Return the rank of the first merge that does not build a new piece from older ones, or -1.

    Each part of a merge must be a character, or the piece of an earlier merge.
    """
    made = set()
    for rank, line in enumerate(merges.decode().split("\n")[:-1]):
        parts = line.split(" ")
        piece = "".join(parts)
        if piece in made or any(len(part) > 1 and part not in made for part in parts):
            return rank
        made.add(piece)
    return -1
