"""Writes each translation toolkit's vocabulary file, and knows its special tokens."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from subword_tools.errors import warn

Rows = Mapping[str, int]  # each piece with its id or its count, in the order of the ids

_NAMED = 10  # a warning lists at most this many pieces
# A JSON string is valid YAML, except for these characters. YAML forbids them or breaks the line.
_NOT_YAML = "[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]"  # compiled on first use
# The control characters, which JSON escapes, and those above.
_ESCAPED_IN_YAML = f"[\0-\x1f]|{_NOT_YAML}"
_OPENNMT_DEFAULT_SIZE = 32768
_LONGEST_PLAIN_KEY = 1000  # bytes; YAML looks only 1024 characters ahead for a key's colon


def numbered(pieces: Iterable[str]) -> dict[str, int]:
    """Give each distinct piece an id, from 0: `a b a` gives `{"a": 0, "b": 1}`."""
    return {piece: number for number, piece in enumerate(dict.fromkeys(pieces))}


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, indent=1) + "\n"


def _yaml(ids: Rows) -> str:
    """Return a YAML map from each piece to its id, with every key in quotes."""
    entries = []
    for piece, number in ids.items():
        key = json.dumps(piece, ensure_ascii=False)
        key = re.sub(_NOT_YAML, lambda match: f"\\u{ord(match[0]):04X}", key)
        if len(key.encode()) > _LONGEST_PLAIN_KEY:
            entries.append(f"? {key}\n: {number}\n")
        else:
            entries.append(f"{key}: {number}\n")
    return "".join(entries)


def _lines(template: str) -> Callable[[Rows], str]:
    """Return a writer that fills in the template with each piece and its count."""
    return lambda counts: "".join(template.format(*entry) for entry in counts.items())


class Format(NamedTuple):
    """How one toolkit's vocabulary file is written, and how the toolkit reads it."""

    write: Callable[[Rows], str]  # is given ids if `lists_ids`, and otherwise counts
    specials: str  # the toolkit's own tokens, which take the first ids
    lists_specials: bool  # they stand in the file; otherwise the toolkit adds them
    # What the toolkit splits at any Unicode white space, in the words of a warning; empty if
    # nothing. Such a toolkit never looks up a piece that holds white space.
    splits: str = "text"
    omits_spaced: bool = False  # such a piece is left out, as the toolkit would misread its line
    lists_ids: bool = False  # ids stand in the file; otherwise the order of the lines gives them
    any_ids: bool = False  # the ids may have gaps, and the special tokens may have any of them

    def omits(self, piece: str) -> bool:
        """Tell whether the piece must be left out, because the toolkit would misread its line."""
        return self.omits_spaced and _is_spaced(piece)

    def pieces_listed(self, pieces: Iterable[str]) -> list[str]:
        """Return the pieces that get ids after the special tokens, in the order given."""
        specials = self.specials.split()
        return [piece for piece in pieces if piece not in specials and not self.omits(piece)]


VOCABULARY_FORMATS = {
    "fairseq": Format(_lines("{} {}\n"), "<s> <pad> </s> <unk>", lists_specials=False),
    "marian": Format(
        _yaml, "</s> <unk>", lists_specials=True, splits="", lists_ids=True, any_ids=True
    ),
    "sockeye": Format(as_json, "<pad> <unk> <s> </s>", lists_specials=True, lists_ids=True),
    "opennmt": Format(
        _lines("{}\t{}\n"),
        "<unk> <blank> <s> </s>",
        lists_specials=False,
        splits="its vocabulary",
        omits_spaced=True,
    ),
    "joeynmt": Format(
        _lines("{}\n"), "<unk> <pad> <s> </s>", lists_specials=True, omits_spaced=True
    ),
}


def export_vocabulary(counts: Rows, toolkit: str, ids: Rows | None = None) -> str:
    """Return the text of the toolkit's vocabulary file, and warn of pieces that it would lose.

    The counted pieces are numbered in order, after the special tokens, unless `ids` gives all rows.
    """
    form = VOCABULARY_FORMATS[toolkit]
    if form.splits and (spaced := list(filter(_is_spaced, counts))):
        left_out = ", which the export leaves out" if form.omits_spaced else ""
        warn(
            f"{toolkit} splits {form.splits} at any whitespace, so it cannot look up "
            f"{some_of(spaced)}{left_out}; "
            "replace such characters with spaces before learning"
        )
    if ids is None:
        ids = numbered(form.specials.split() + form.pieces_listed(counts))
    body = form.pieces_listed(ids)
    if toolkit == "opennmt" and len(body) > _OPENNMT_DEFAULT_SIZE:
        warn(
            f"OpenNMT-py and eole keep only {_OPENNMT_DEFAULT_SIZE} of these {len(body)} entries, "
            "unless src_vocab_size and tgt_vocab_size are raised"
        )
    if toolkit == "marian" and (escaped := [p for p in body if re.search(_ESCAPED_IN_YAML, p)]):
        warn(f"Marian reads {some_of(escaped)} rightly, but CTranslate2's converter misreads them")
    if form.lists_ids:
        return form.write(ids)
    listed = ids if form.lists_specials else body
    return form.write({piece: counts.get(piece, 1) for piece in listed})


def some_of(pieces: list[str]) -> str:
    """Name the first few pieces for a message, and say how many more there are."""
    more = f" and {len(pieces) - _NAMED} more" if len(pieces) > _NAMED else ""
    return ", ".join(map(repr, pieces[:_NAMED])) + more


def _is_spaced(piece: str) -> bool:
    """Tell whether the piece holds any Unicode white space, such as a no-break space."""
    return piece.split() != [piece]
