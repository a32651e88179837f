"""Refuses files that `clean` and `carry` could read, but would misunderstand."""

import re

from subword_tools.errors import BpeError
from subword_tools.files.reading.blocks import Block

_SAMPLE_LINES = 200
_BY_SPLIT = r"(?<![^/\\])x[a-z]{2}$"  # `split` names its files xaa, xab and so on
_NUMBER = re.compile(rf"\d+|{_BY_SPLIT}")
# As in `train.01`, `part1`, `train.1.en` and `xaa`.
_NUMBER_OF_SHARD = re.compile(
    rf"(?<!\d)0\d+|(?:shard|part|chunk)[-_.]?\d+|\d+(?=\.(?!gz|xz)[a-z]{{2}}$)|{_BY_SPLIT}"
)

# What may stand between the two sides of a line, and what to do about it.
_DIVIDERS = {
    rb"\S *\t\s*\S": "a tab; name the sides' `columns`",
    rb"\S\s*\|\|\|\s*\S": "|||; put a tab in its place, and name the sides' `columns`",
}


def refuse_shards(names: list[str], sides: list[int]) -> None:
    """Refuse files given as translations of each other that seem to be parts of one corpus.

    `sides` says how many languages each file holds. Such parts, or shards, each hold whole pairs,
    or are named alike but for a number such as 01 or part1.
    """
    tables = [name for name, count in zip(names, sides, strict=True) if count > 1]
    if len(tables) > 1:
        raise BpeError(
            f"{tables[0]} and {tables[1]} each have several `columns`, so they seem to be shards; "
            "clean each alone, or join them: shards with cat, translations with paste"
        )
    partners = {name: [other for other in names if _are_shards(name, other)] for name in names}
    if names and all(partners.values()):  # a source beside numbered references has no partner
        raise BpeError(
            f"{names[0]} and {partners[names[0]][0]} are numbered like shards, but would be read "
            "as translations of each other; join shards with cat, or rename translations"
        )


def _are_shards(name: str, other: str) -> bool:
    """Tell whether two names differ only in their numbers, and one is numbered as a shard is."""
    if name == other or _NUMBER.sub("0", name) != _NUMBER.sub("0", other):
        return False
    for each, rest in (name, other), (other, name):
        numbers = zip(_NUMBER.finditer(each), _NUMBER.finditer(rest), strict=False)
        ends = {number.end() for number, counterpart in numbers if number[0] != counterpart[0]}
        if any(mark.end() in ends for mark in _NUMBER_OF_SHARD.finditer(each)):
            return True
    return False


def refuse_joined_sides(text: bytes, name: str) -> None:
    """Refuse a file given as one language if most lines hold two, as in `a cat ||| kot`."""
    first_lines = text.split(b"\n", _SAMPLE_LINES)[:_SAMPLE_LINES]
    lines = [line for line in first_lines if line.strip()]
    for divider, advice in _DIVIDERS.items():
        divided = sum(1 for line in lines if re.search(divider, line))
        if divided > 1 and 2 * divided > len(lines):  # one may be a stray
            raise BpeError(
                f"{name}: each line would be taken for one side, but most hold {advice}, "
                "or turn it into a space if it divides nothing"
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
