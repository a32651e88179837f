"""Refuses files that `clean` and `carry` could read, but would misunderstand."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter

from subword_tools.errors import BpeError
from subword_tools.files.blocks import Block
from subword_tools.model.foreign_files import foreign_style
from subword_tools.spelling.base import Spelling

_SAMPLE_LINES = 200
_NUMBER_OF_SHARD = re.compile(r"(?<!\d)0\d+|(?:shard|part|chunk)[-_.]?\d+")
_OPENNMT_JOINER = "￭".encode()  # it may stand on either side of a cut

# What may stand between the two sides of a line, and what to do about it.
_DIVIDERS = {
    rb"\S *\t\s*\S": "a tab; name the sides' `columns`",
    rb"\S\s*\|\|\|\s*\S": "|||; put a tab in its place, and name the sides' `columns`",
}


def refuse_shards(names: list[str], sides: list[int]) -> None:
    """Refuse sources that seem to follow each other, given how many sides each one has.

    Shards each hold whole pairs, or are named alike but for a number such as 01 or part1.
    """
    tables = [name for name, count in zip(names, sides, strict=True) if count > 1]
    if len(tables) > 1:
        raise BpeError(
            f"{tables[0]} and {tables[1]} each have several `columns`, so they seem to be shards; "
            "clean each alone, or join them: shards with cat, translations with paste"
        )
    stems: dict[str, str] = {}
    for name in names:
        other = stems.setdefault(_NUMBER_OF_SHARD.sub("00", name), name)
        if other != name:
            raise BpeError(
                f"{other} and {name} are numbered like shards, but would be read as translations "
                "of each other; join shards with cat, or rename translations"
            )


def refuse_joined_sides(text: bytes, name: str) -> None:
    """Refuse a side if most of its first lines hold several, as in `a cat ||| kot`."""
    lines = [line for line in _first_lines(text) if line.strip()]
    for divider, advice in _DIVIDERS.items():
        divided = sum(1 for line in lines if re.search(divider, line))
        if divided > 1 and 2 * divided > len(lines):  # one may be a stray
            raise BpeError(
                f"{name}: each line would be taken for one side, but most hold {advice}, "
                "or turn it into a space if it divides nothing"
            )


def refuse_other_spelling(block: Block, spelling: Spelling) -> None:
    """Refuse pieces whose first lines show words in another way than the spelling expects."""
    if spelling.would_misread(block.data):
        raise BpeError(f"{block.name}: these look like the pieces of raw text; use `raw`")
    lines = [line.split() for line in _first_lines(block.data)]
    pieces = [piece for line in lines for piece in line]
    with_separator = sum(1 for piece in pieces if spelling.separator_bytes in piece)
    if 100 * with_separator > len(pieces):
        return
    if style := foreign_style(pieces):
        raise BpeError(
            f"{block.name}: the pieces look like {style}; give pieces that apply-bpe wrote"
        )
    if 50 * sum(_OPENNMT_JOINER in piece for piece in pieces) > len(pieces):
        raise BpeError(
            f"{block.name}: many pieces hold OpenNMT's joiner '￭'; "
            "if it follows each cut, name it as the `separator`"
        )
    mark = None if with_separator else _likely_separator(lines)
    # Whoever names a separator of their own means it, unless the text has the usual one.
    if mark and "@@" in (mark, spelling.separator):
        raise BpeError(
            f"{block.name}: many pieces end in {mark!r}; name it as the `separator` or, "
            "if no word is cut, name one that the text lacks"
        )


def hidden_space(block: Block, index: int) -> str | None:
    """Describe white space in a line of pieces at which other tools end a word, but we do not."""
    line = block.data.split(b"\n")[index].decode()
    found = re.search(r"[^\S \r]|<U\+(0009|00A0|200[0-9A]|202F|3000)>", line)
    if not found:
        return None
    code = found[1] or f"{ord(found[0]):04X}"
    return (
        f"{block.place(index)} has the white space U+{code}, which ends no word here; "
        "if your tagger or aligner splits at it, make it a space before segmenting"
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
