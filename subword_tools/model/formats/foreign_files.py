"""Recognises files of other tools that resemble ours, so that they are refused and not misread."""

import re
from collections.abc import Collection

from subword_tools.errors import BpeError

_SAMPLE = 1 << 16  # a file is judged by about this many of its first bytes

# How a portable tokenizer's `tokenizer.json` finds words. It also tells that file from others.
EXPORTED_WORD = "▁[^▁]*"

# The patterns are compiled on first use, as most runs need none of them.
# The start of a JSON map or list of strings: `{"low":` or `["low",`.
_JSON = rb'\s*(?:\{\s*"(?:[^"\\\n]|\\.)*"\s*:|\[\s*"(?:[^"\\\n]|\\.)*"\s*,)'
# Lines such as `low: 12`, perhaps after `---`.
_YAML = rb"(?:---\n)?(?:[^\n]+: [0-9]+ *\n+)+"
# Lines with a piece, a tab and a score such as `-3.25`.
_SENTENCEPIECE = rb"(?:[^\t\n]+\t-?[0-9][0-9.e+-]*\n+)+"
# Lines such as `low,12` or `"low";"12"`, perhaps after a line of headings.
_CSV = rb'(?:[^\n]*[,;][^\n]*\n)?(?:[^ \n]+[,;] ?"?[0-9][0-9.]*"? *\n+)+'
# The `w,1` of `low,12`. It tells CSV from a list of numbers such as `1,000`.
_WORD_COMMA_NUMBER = rb'[^0-9,;.\n -][,;] ?"?[0-9]'
# Two or more lines such as `12,low`, with a comma, a semicolon or a tab.
_NUMBER_FIRST = rb"(?:[0-9]+[\t,;][^ \n]+\n+){2,}"
# One such line that goes on with something other than a digit, unlike `1,000`.
_NUMBER_COMMA_WORD = rb"(?m)^[0-9]+[\t,;][^0-9]"
# Lines with three or more columns, and tabs between them.
_THREE_COLUMNS = rb"(?:[^\t\n]+\t[^\t\n]+\t[^\t\n][^\n]*\n+)+"


def is_portable_export(data: bytes) -> bool:
    """Tell whether this is the `tokenizer.json` that `export` writes for a portable tokenizer."""
    return bool(re.match(_JSON, data)) and f'"{EXPORTED_WORD}"'.encode() in data


def refuse_json(data: bytes, name: str) -> None:
    """Raise an error if data that is being read as lines starts like JSON."""
    if re.match(_JSON, data):
        raise BpeError(f"{name}: this is JSON; give it as a file whose name ends in .json")


def refuse_foreign_table(data: bytes, name: str, is_clean: bool) -> None:
    """Raise an error if the start of a count list or vocabulary is really in another format.

    `is_clean` says that all its lines read as `word count`. It can then only be YAML, whose
    `low: 0` reads that way too, and it is taken for YAML only if it has the id 0.
    """
    start = _first_lines(data)
    if looks_like_yaml(start) and (not is_clean or b": 0\n" in start):
        raise BpeError(f"{name}: this is YAML; give it as a file whose name ends in .yml")
    if is_clean:
        return
    refuse_json(data, name)
    refuse_sentencepiece(start, name)
    if re.fullmatch(_CSV, start) and re.search(_WORD_COMMA_NUMBER, start):
        raise BpeError(f"{name}: this is CSV; put a space before each count, in place of the comma")
    if re.fullmatch(_THREE_COLUMNS, start):
        raise BpeError(
            f"{name}: the table has more than two columns; keep the word and its count, with cut"
        )


def refuse_numbers_first(data: bytes, name: str) -> None:
    """Raise an error if the lines of a vocabulary start with their numbers, as in `12,low`.

    Such a line has no space, so it would otherwise pass for a piece that has no count.
    """
    start = _first_lines(data)
    if re.fullmatch(_NUMBER_FIRST, start) and re.search(_NUMBER_COMMA_WORD, start):
        raise BpeError(f"{name}: each line starts with a number; write `piece 12` on each line")


def refuse_sentencepiece(data: bytes, name: str) -> None:
    """Raise an error if the data is a SentencePiece vocabulary: pieces with negative scores."""
    start = _first_lines(data)
    if b"\t-" in start and re.fullmatch(_SENTENCEPIECE, start):
        raise BpeError(
            f"{name}: this is a SentencePiece vocabulary, whose pieces and scores fit only its own "
            "model; give what learn-bpe or get-vocab wrote"
        )


def looks_like_yaml(data: bytes) -> bool:
    """Tell whether the first lines all have the form `piece: number`."""
    return bool(re.fullmatch(_YAML, _first_lines(data)))


def foreign_style(pieces: Collection[bytes]) -> str | None:
    """Say whose pieces these seem to be, SentencePiece's, GPT-2's or WordPiece's, or return None.

    It takes that tool's mark on more than a tenth of them.
    These tools mark the start of a piece, whereas we mark its end.
    """
    styles = {
        "▁": "SentencePiece's, which start a word with ▁",
        "Ġ": "GPT-2's byte-level ones, which start a word with Ġ",
        "##[^#]": "WordPiece's, which continue a word with ##",
    }
    for mark, style in styles.items():
        starts_with_mark = re.compile(mark.encode()).match
        marked = list(filter(starts_with_mark, pieces))
        if 10 * len(marked) > len(pieces):
            return style
    return None


def _first_lines(data: bytes) -> bytes:
    """Return the start of a file, in whole lines, which is enough to tell its format."""
    line_end = data.find(b"\n", _SAMPLE)
    if line_end == -1:
        return data
    return data[: line_end + 1]
