"""Reads a list of protected strings, which are never split. It has one on each line."""

import re
from collections.abc import Collection, Iterator

from subword_tools.errors import BpeError, excerpt
from subword_tools.files.reading.blocks import read_list
from subword_tools.files.reading.inputs import Source, as_input, is_file, name_of
from subword_tools.spelling import Spelling

# Several names with commas between them, such as `<2de>,<2fr>`, but not `1,000`.
_COMMA_LIST = r"(?=[^,;]*[^\W\d])[^,;]{2,}(?:[,;][^,;]{2,})+[,;]?"


def read_protected(source: Source | None) -> list[str]:
    """Return the strings that a file lists, one a line, in their order and without repeats."""
    if source is None:
        return []
    lines = list(_read_strings(source))
    strings = list(dict.fromkeys(lines))
    if not strings and is_file(as_input(source).source):
        raise BpeError(f"{name_of(source)}: the file is empty; list one string on each line")
    if strings and all(re.fullmatch(_COMMA_LIST, line) for line in lines) and lines == strings:
        raise BpeError(
            f"{name_of(source)}: {excerpt(lines[0].encode())} seems to be several strings with "
            "commas between them; put each on its own line or, if it is one, list it twice"
        )
    return strings


def refuse_unprotectable(strings: Collection[str], spelling: Spelling) -> None:
    """Refuse to protect a string that would not be restored as it was, such as `x@@`."""
    for string in strings:
        if not spelling.can_stay_whole(string):
            raise BpeError(
                f"{string!r} cannot be protected, as it could be taken for a separator, white "
                "space, or a piece that the spelling writes itself; spell it in another way"
            )


def _read_strings(source: Source) -> Iterator[str]:
    """Yield the string on each line that is not blank. A space or a tab in one is an error."""
    for block in read_list(source):
        if b" " not in block.data and b"\t" not in block.data:  # as nearly always, and far quicker
            yield from filter(None, block.data.decode().split("\n"))
            continue
        for index, line in enumerate(block.data.split(b"\n")):
            line = line.strip(b" \t")
            if b" " in line:
                raise BpeError(
                    f"{block.place(index)}: {excerpt(line)} holds a space, which always divides "
                    "words; list each of its words on a line of its own"
                )
            if b"\t" in line:
                raise BpeError(
                    f"{block.place(index)}: {excerpt(line)} holds a tab; list only one column"
                )
            if line:
                yield line.decode()
