"""Reads the lines of frequency tables and vocabularies."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from subword_tools.engine.marks import MAX_COUNT
from subword_tools.errors import BpeError, excerpt
from subword_tools.files.blocks import Block
from subword_tools.model.foreign_files import refuse_foreign_table

# A few lines at a time, because `re` needs 200 bytes of memory for each repeat of a group.
_CLEAN_LINES = re.compile(rb"(?:[^ \n]+ [0-9]{1,18}\n){1,256}")
_WORD_FIRST = re.compile(rb"(?P<word>[^ ]+)(?: +|\t)(?P<count>[0-9]+)(?: #fairseq:overwrite)?\t*")
_COUNT_FIRST = re.compile(rb"(?P<count>[0-9]+)(?:(?: +|\t)(?P<word>[^ ]*))?")


def clean_table(block: Block, *, counts_first: bool = False, counts_needed: bool = True) -> bytes:
    """The block as the kernels take it: each line a word, one space and a count.

    Unless `counts_needed`, a line may be a word alone, which counts once.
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
            if len(count) > 19 or int(count) > MAX_COUNT:
                raise BpeError(f"{block.place(index)}: the count passes 2^63 - 1; scale it down")
            if entry["word"]:  # uniq -c also counts blank lines
                lines.append(b"%s %s\n" % (entry["word"], count))
        elif line and not counts_needed and b" " not in line:
            lines.append(line + b" 1\n")
        elif line.strip(b" \t"):
            raise BpeError(f"{block.place(index)}: {_problem(line, counts_first)}")
    return b"".join(lines)


def is_clean_table(data: bytes) -> bool:
    end = 0
    while lines := _CLEAN_LINES.match(data, end):
        end = lines.end()
    return end == len(data)


def entries_of(table: bytes) -> list[tuple[bytes, int]]:
    """The words and numbers of a clean table."""
    fields = table.replace(b"\n", b" ").split(b" ")
    return list(zip(fields[:-1:2], map(int, fields[1::2]), strict=True))


def table_of(entries: Iterable[tuple[bytes, int]]) -> bytes:
    return b"".join(b"%s %d\n" % entry for entry in entries)


def holds_ids(table: bytes) -> bool:
    """Whether a clean table's numbers are 0, 1, 2 and so on. Counts would be in falling order."""
    if (size := table.count(b"\n")) >= 20 and table.endswith(b" %d\n" % size):  # perhaps from 1
        return [number for _, number in entries_of(table)] == [*range(1, size + 1)]
    if b" 0\n" not in table:
        return False
    numbers = [number for _, number in entries_of(table)]
    run = list(range(len(numbers)))
    return len(run) > 2 and sorted(numbers) == run and numbers != run[::-1]


def _problem(line: bytes, counts_first: bool) -> str:
    if counts_first:
        return f"expected a count and a word, found {excerpt(line)}; is `counts_first` right?"
    problem = f"expected a word and a count, found {excerpt(line)}"
    if not line.isdigit() and _COUNT_FIRST.fullmatch(line):
        return f"{problem}; put the word first, or count it with `counts_first`"
    if re.fullmatch(rb"[^ ]+[ \t]+[0-9.]+[ \t]+[0-9.%]+|[0-9]+[ \t]+[^ ]+[ \t]+[0-9]+", line):
        return f"{problem}; remove the extra column"
    return f"{problem}; write `word 12` on each line, as get-vocab does"


@contextmanager
def refusing_overflow(name: str) -> Iterator[None]:
    try:
        yield
    except OverflowError:
        raise BpeError(f"{name}: a sum of counts passes 2^63 - 1; scale the counts down") from None
