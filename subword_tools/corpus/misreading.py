"""Warns of files that `clean` and `carry` can read, but would misunderstand.

Each check judges a file by its start.
"""

from __future__ import annotations

import re
import unicodedata
from collections import Counter

from subword_tools.errors import warn
from subword_tools.files.blocks import Block
from subword_tools.model.foreign_files import foreign_style
from subword_tools.spelling.base import Spelling

_SAMPLE_LINES = 200
_OPENNMT_JOINER = "￭".encode()  # it may stand on either side of a cut

# What may stand between the two sides of a line, and what to do about it.
_DIVIDERS = {
    rb"\S *\t\s*\S": "a tab; name the sides' `columns`",
    rb"\S\s*\|\|\|\s*\S": "|||; put a tab in its place, and name the sides' `columns`",
}


def warn_of_joined_sides(text: bytes, name: str) -> None:
    """Warn if most lines of what is taken for one side hold several, as in `a cat ||| kot`."""
    lines = [line for line in _first_lines(text) if line.strip()]
    for divider, advice in _DIVIDERS.items():
        divided = sum(1 for line in lines if re.search(divider, line))
        if divided > 1 and 2 * divided > len(lines):  # one may be a stray
            warn(f"{name}: each line is measured and compared as one side, but most hold {advice}")
            return


def warn_of_other_spelling(block: Block, spelling: Spelling) -> None:
    """Warn if the pieces show their words in another way than the spelling expects."""
    if spelling.would_misread(block.data):
        warn(f"{block.name}: these look like the pieces of raw text; use `raw`")
        return
    lines = [line.split() for line in _first_lines(block.data)]
    pieces = [piece for line in lines for piece in line]
    with_separator = sum(1 for piece in pieces if spelling.separator_bytes in piece)
    if 100 * with_separator > len(pieces):
        return
    if style := foreign_style(pieces):
        warn(
            f"{block.name}: the pieces look like {style}, so each is taken for a whole word; "
            "give pieces that apply-bpe wrote"
        )
    elif 50 * sum(_OPENNMT_JOINER in piece for piece in pieces) > len(pieces):
        warn(
            f"{block.name}: many pieces hold OpenNMT's joiner '￭', but count as whole words; "
            "if it follows each cut, name it as the `separator`"
        )
    elif mark := _likely_separator(lines):
        warn(
            f"{block.name}: many pieces end in {mark!r}, but are taken for whole words; "
            "if it marks a cut, name it as the `separator`"
        )


def _first_lines(text: bytes) -> list[bytes]:
    return text.split(b"\n", _SAMPLE_LINES)[:_SAMPLE_LINES]


def _likely_separator(lines: list[list[bytes]]) -> str | None:
    """Return a mark that ends over 2% of the pieces, and several, but never ends a line."""
    marks = Counter(_final_mark(piece) for line in lines for piece in line)
    at_line_ends = {_final_mark(line[-1]) for line in lines if line}
    for mark, count in marks.most_common():
        if mark and mark not in at_line_ends and count > 1 and 50 * count > marks.total():
            return mark
    return None


def _final_mark(piece: bytes) -> str:
    """Return the symbols that follow a piece's last letter: `lo++` -> `++`, but `low,` has none."""
    text = piece.decode()
    symbols = "".join(filter(_is_symbol, text))
    stem = text.rstrip(symbols)
    follows_a_letter = bool(stem) and unicodedata.category(stem[-1])[0] in "LM"
    return text.removeprefix(stem) if follows_a_letter else ""


def _is_symbol(character: str) -> bool:
    """Return True for a sign that is neither part of a word nor a sentence's punctuation."""
    return character in "@#&*_\\%·" or unicodedata.category(character)[0] == "S"
