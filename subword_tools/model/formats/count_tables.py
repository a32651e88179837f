"""Reads files that have a word and a number on each line, such as `low 12`.

A table is "clean" if each line is a word, one space, a number and an LF. The fast loops read only
that form, so the looser ones that people and other tools write are turned into it here.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from subword_tools.engine import kernels
from subword_tools.engine.marks import MAX_COUNT
from subword_tools.errors import BpeError, excerpt
from subword_tools.files.reading.blocks import Block, in_portions
from subword_tools.model.entries import Entries
from subword_tools.model.formats.foreign_files import refuse_foreign_table

_MOST_DIGITS = len(str(MAX_COUNT))
_PORTION = 1 << 15  # bytes; the objects made of so few stay in the processor's cache

# Up to 256 clean lines. No more, because `re` needs 200 bytes of memory for each repeat of a group.
# It lets a word hold an LF, because a class of one character is much quicker to match.
_CLEAN_LINES = re.compile(rb"(?:[^ ]+ [0-9]{1,18}\n){1,256}")
# `low 12`, with spaces or a tab between them, and perhaps fairseq's flag after them.
_WORD_FIRST = re.compile(rb"(?P<word>[^ ]+)(?: +|\t)(?P<count>[0-9]+)(?: #fairseq:overwrite)?\t*")
# `12 low`, as `uniq -c` writes it. The word is missing where blank lines were counted.
_COUNT_FIRST = re.compile(rb"(?P<count>[0-9]+)(?:(?: +|\t)(?P<word>[^ ]*))?")
# `low 12 0.5%` or `1 low 12`: a line that also has a share or a rank.
_EXTRA_COLUMN = rb"[^ ]+[ \t]+[0-9.]+[ \t]+[0-9.%]+|[0-9]+[ \t]+[^ ]+[ \t]+[0-9]+"


def clean_table(block: Block, *, counts_first: bool = False, counts_needed: bool = True) -> bytes:
    """Tidy some lines of word counts, so that each is exactly a word, one space and a count.

    With `counts_first`, the count comes before its word. Unless `counts_needed`, a line may be a
    word alone, which counts once.
    """
    is_clean = not counts_first and is_clean_table(block.data)
    if block.line == 1:
        refuse_foreign_table(block.data, block.name, is_clean)
    if is_clean:
        return block.data
    pattern = _COUNT_FIRST if counts_first else _WORD_FIRST
    lines = []
    for index, line in enumerate(block.data.split(b"\n")):
        line = line.strip(b" ")
        if entry := pattern.fullmatch(line):
            count = entry["count"].lstrip(b"0") or b"0"
            if len(count) > _MOST_DIGITS or int(count) > MAX_COUNT:
                raise BpeError(f"{block.place(index)}: the count passes 2^63 - 1; scale it down")
            if entry["word"]:  # uniq -c also counts blank lines
                lines.append(b"%s %s\n" % (entry["word"], count))
        elif line and not counts_needed and b" " not in line:
            lines.append(line + b" 1\n")
        elif line.strip(b" \t"):
            raise BpeError(f"{block.place(index)}: {_problem(line, counts_first)}")
    return b"".join(lines)


def is_clean_table(data: bytes) -> bool:
    """Tell whether every line is already a word, one space, a number and an LF."""
    if data.count(b" ") != kernels.count_lines(data):  # as when a word would hold an LF
        return False
    end = 0
    while lines := _CLEAN_LINES.match(data, end):
        end = lines.end()
    return end == len(data)


def text_entries_of(table: bytes) -> Entries:
    """Split lines of exactly the form `low 12` into their words and their numbers."""
    words = []
    numbers: list[int] = []
    for lines in in_portions(table, _PORTION):
        fields = lines.replace(b"\n", b" ").split(b" ")
        words.append(b"\n".join(fields[0::2]))  # the last field is empty, so this ends in LF
        numbers += map(int, fields[1::2])
    return Entries(b"".join(words), numbers)


def _problem(line: bytes, counts_first: bool) -> str:
    """Return what is wrong with a line of a count list, and the likeliest remedy."""
    if counts_first:
        return f"expected a count and a word, found {excerpt(line)}; is `counts_first` right?"
    problem = f"expected a word and a count, found {excerpt(line)}"
    if not line.isdigit() and _COUNT_FIRST.fullmatch(line):
        return f"{problem}; put the word first, or count it with `counts_first`"
    if re.fullmatch(_EXTRA_COLUMN, line):
        return f"{problem}; remove the extra column"
    return f"{problem}; write `word 12` on each line, as get-vocab does"


@contextmanager
def refusing_overflow(name: str) -> Iterator[None]:
    """Turn an overflow while counts are added up into a BpeError that names their file."""
    try:
        yield
    except OverflowError:
        raise BpeError(f"{name}: a sum of counts passes 2^63 - 1; scale the counts down") from None
