"""Each translation toolkit's vocabulary file, and the special tokens that it numbers first."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from subword_tools.errors import warn

Counts = Mapping[str, int]  # of pieces, in the order of their ids

_NAMED = 10  # a warning lists at most this many pieces
# A JSON string is valid YAML, except for these characters. YAML forbids them or breaks the line.
_NOT_YAML = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_ESCAPED_IN_YAML = re.compile(f"[\0-\x1f]|{_NOT_YAML.pattern}")
_OPENNMT_DEFAULT_SIZE = 32768
_LONGEST_PLAIN_KEY = 1000  # bytes; YAML looks only 1024 characters ahead for a key's colon


def numbered(pieces: Iterable[str]) -> dict[str, int]:
    """Each distinct piece with its id, from 0."""
    return {piece: number for number, piece in enumerate(dict.fromkeys(pieces))}


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, indent=1) + "\n"


def _yaml(counts: Counts) -> str:
    def entry(number: int, piece: str) -> str:
        key = json.dumps(piece, ensure_ascii=False)
        key = _NOT_YAML.sub(lambda match: f"\\u{ord(match[0]):04X}", key)
        if len(key.encode()) > _LONGEST_PLAIN_KEY:
            return f"? {key}\n: {number}\n"
        return f"{key}: {number}\n"

    return "".join(entry(*item) for item in enumerate(counts))


def _lines(template: str) -> Callable[[Counts], str]:
    return lambda counts: "".join(template.format(*entry) for entry in counts.items())


class Format(NamedTuple):
    write: Callable[[Counts], str]
    specials: str  # the toolkit's own tokens, which take the first ids
    lists_specials: bool
    splits: str = "text"  # at any Unicode whitespace, so it never looks up a piece that has some
    omits_spaced: bool = False  # the toolkit would misread the line of such a piece
    lists_ids: bool = False  # else the order of the lines gives them

    def pieces_listed(self, pieces: Iterable[str]) -> list[str]:
        """Those that follow the special tokens."""
        specials = self.specials.split()
        return [
            p for p in pieces if p not in specials and not (self.omits_spaced and _is_spaced(p))
        ]


VOCABULARY_FORMATS = {
    "fairseq": Format(_lines("{} {}\n"), "<s> <pad> </s> <unk>", False),
    "marian": Format(_yaml, "</s> <unk>", True, splits="", lists_ids=True),
    "sockeye": Format(
        lambda counts: as_json(numbered(counts)), "<pad> <unk> <s> </s>", True, lists_ids=True
    ),
    "opennmt": Format(_lines("{}\t{}\n"), "<unk> <blank> <s> </s>", False, "its vocabulary", True),
    "joeynmt": Format(_lines("{}\n"), "<unk> <pad> <s> </s>", True, omits_spaced=True),
}


def export_vocabulary(counts: Counts, toolkit: str) -> str:
    form = VOCABULARY_FORMATS[toolkit]
    if form.splits and (spaced := [*filter(_is_spaced, counts)]):
        warn(
            f"{toolkit} splits {form.splits} at any whitespace, so it cannot look up "
            f"{some_of(spaced)}{', which the export leaves out' if form.omits_spaced else ''}; "
            "replace such characters with spaces before learning"
        )
    body = {piece: counts[piece] for piece in form.pieces_listed(counts)}
    if toolkit == "opennmt" and len(body) > _OPENNMT_DEFAULT_SIZE:
        warn(
            f"OpenNMT-py and eole keep only {_OPENNMT_DEFAULT_SIZE} of these {len(body)} entries, "
            "unless src_vocab_size and tgt_vocab_size are raised"
        )
    if toolkit == "marian" and (escaped := [*filter(_ESCAPED_IN_YAML.search, body)]):
        warn(f"Marian reads {some_of(escaped)} rightly, but CTranslate2's converter misreads them")
    return form.write(dict.fromkeys(form.specials.split() if form.lists_specials else [], 0) | body)


def some_of(pieces: list[str]) -> str:
    """For a message."""
    more = f" and {len(pieces) - _NAMED} more" if len(pieces) > _NAMED else ""
    return ", ".join(map(repr, pieces[:_NAMED])) + more


def _is_spaced(piece: str) -> bool:
    return piece.split() != [piece]
