"""Names the files of other tools that look like ours and are not, so that none is misread."""

from __future__ import annotations

import re
from collections.abc import Collection

from subword_tools.errors import BpeError

_SAMPLE = 1 << 16  # bytes
# These are compiled on first use, as most runs need none of them.
_JSON = rb'\s*(?:\{\s*"(?:[^"\\\n]|\\.)*"\s*:|\[\s*"(?:[^"\\\n]|\\.)*"\s*,)'
_YAML = rb"(?:---\n)?(?:[^\n]+: [0-9]+ *\n+)+"
_SENTENCEPIECE = rb"(?:[^\t\n]+\t-?[0-9][0-9.e+-]*\n+)+"
_CSV = rb'(?:[^\n]*[,;][^\n]*\n)?(?:[^ \n]+[,;] ?"?[0-9][0-9.]*"? *\n+)+'
_NUMBER_FIRST = rb"(?:[0-9]+[\t,;][^ \n]+\n+){2,}"
_THREE_COLUMNS = rb"(?:[^\t\n]+\t[^\t\n]+\t[^\t\n][^\n]*\n+)+"


def refuse_json(data: bytes, name: str) -> None:
    if re.match(_JSON, data):
        raise BpeError(f"{name}: this is JSON; give it as a file whose name ends in .json")


def refuse_foreign_table(data: bytes, name: str, is_clean: bool) -> None:
    """For the start of a table or vocabulary. If it `is_clean`, all its lines are `word count`."""
    start = _first_lines(data)
    if looks_like_yaml(start) and (not is_clean or b": 0\n" in start):
        raise BpeError(f"{name}: this is YAML; give it as a file whose name ends in .yml")
    if is_clean:
        return
    refuse_json(data, name)
    refuse_sentencepiece(start, name)
    if re.fullmatch(_CSV, start) and re.search(rb'[^0-9,;.\n -][,;] ?"?[0-9]', start):
        raise BpeError(f"{name}: this is CSV; put a space before each count, in place of the comma")
    if re.fullmatch(_THREE_COLUMNS, start):
        raise BpeError(
            f"{name}: the table has more than two columns; keep the word and its count, with cut"
        )


def refuse_numbers_first(data: bytes, name: str) -> None:
    """For a vocabulary. Each such line has no space, so it would pass for a piece with no count."""
    start = _first_lines(data)
    if re.fullmatch(_NUMBER_FIRST, start) and re.search(rb"(?m)^[0-9]+[\t,;][^0-9]", start):
        raise BpeError(f"{name}: each line starts with a number; write `piece 12` on each line")


def refuse_sentencepiece(data: bytes, name: str) -> None:
    start = _first_lines(data)
    if b"\t-" in start and re.fullmatch(_SENTENCEPIECE, start):
        raise BpeError(
            f"{name}: this is a SentencePiece vocabulary, whose pieces and scores fit only its own "
            "model; give what learn-bpe or get-vocab wrote"
        )


def looks_like_yaml(data: bytes) -> bool:
    return bool(re.fullmatch(_YAML, _first_lines(data)))


def foreign_style(pieces: Collection[bytes]) -> str | None:
    """The tool whose marks many of the pieces start with. Ours mark the end of a piece."""
    styles = {
        "▁": "SentencePiece's, which start a word with ▁",
        "Ġ": "GPT-2's byte-level ones, which start a word with Ġ",
        "##[^#]": "WordPiece's, which continue a word with ##",
    }
    for mark, style in styles.items():
        if 10 * sum(map(bool, map(re.compile(mark.encode()).match, pieces))) > len(pieces):
            return style
    return None


def _first_lines(data: bytes) -> bytes:
    return data[: data.find(b"\n", _SAMPLE) + 1 or None]
