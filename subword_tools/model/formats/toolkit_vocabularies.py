"""Writes each translation toolkit's vocabulary file, and knows its special tokens."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from itertools import filterfalse
from typing import NamedTuple

from subword_tools.errors import BpeError, warn
from subword_tools.model.piece_text import has_surrogate, is_piece

Rows = Mapping[str, int]  # each piece with its id or its count, in the order of the ids

_NAMED = 10  # a message lists at most this many pieces
# YAML would have these escaped. The patterns are compiled on first use.
_NOT_YAML = "[\0-\x08\n-\x1f\x7f-\x9f]"
_NEEDS_AN_ESCAPE = "[\0\x04\r\n]"  # even for Marian, which takes all other characters as they are
_FEATURE_MARK = "\uffe8"  # OpenNMT takes what follows it in a word for a feature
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
        key = _yaml_key(piece)
        if len(key.encode()) > _LONGEST_PLAIN_KEY:
            entries.append(f"? {key}\n: {number}\n")
        else:
            entries.append(f"{key}: {number}\n")
    return "".join(entries)


def _yaml_key(piece: str) -> str:
    r"""Return a piece in quotes, in a way that Marian and CTranslate2's converter read alike.

    The converter knows only the escapes `\\` and `\"`, and `\x1B` as a whole key. It takes any key
    in double quotes that starts with `\x` for such an escape.
    """
    escaped = _NOT_YAML if len(piece) == 1 else _NEEDS_AN_ESCAPE
    if piece.startswith("\\x") and not re.search(escaped, piece):
        return "'" + piece.replace("'", "''") + "'"
    key = piece.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + re.sub(escaped, lambda match: f"\\x{ord(match[0]):02X}", key) + '"'


def _lines(template: str) -> Callable[[Rows], str]:
    """Return a function that writes a line for each piece and its count, from a template."""
    return lambda counts: "".join(template.format(*entry) for entry in counts.items())


class Format(NamedTuple):
    """How one toolkit's vocabulary file is written, and how the toolkit reads it."""

    write: Callable[[Rows], str]  # is given ids if `lists_ids`, and otherwise counts
    specials: str  # the toolkit's own tokens, which take the first ids
    lists_specials: bool  # they stand in the file; otherwise the toolkit adds them
    holds: Callable[[str], bool]  # tells whether the toolkit reads a row with this text rightly
    splits_text: bool = True  # at any white space, so it never looks up a piece that holds some
    omits_spaced: bool = False  # such a piece gets no new id
    lists_ids: bool = False  # ids stand in the file; otherwise the order of the lines gives them
    any_ids: bool = False  # the ids may have gaps, and the special tokens may have any of them

    def pieces_listed(self, pieces: Iterable[str]) -> list[str]:
        """Return the pieces without the toolkit's special tokens, or any that it cannot list."""
        specials = self.specials.split()
        if self.omits_spaced:
            pieces = filterfalse(is_spaced, pieces)
        return [piece for piece in pieces if piece not in specials]


VOCABULARY_FORMATS = {
    "fairseq": Format(
        _lines("{} {}\n"),
        "<s> <pad> </s> <unk>",
        lists_specials=False,
        holds=lambda text: is_piece(f"_{text}".replace(" ", "")),
    ),
    "marian": Format(
        _yaml,
        "</s> <unk>",
        lists_specials=True,
        holds=lambda text: not has_surrogate(text),
        splits_text=False,
        lists_ids=True,
        any_ids=True,
    ),
    "sockeye": Format(
        as_json,
        "<pad> <unk> <s> </s>",
        lists_specials=True,
        holds=lambda text: not has_surrogate(text),
        lists_ids=True,
    ),
    "opennmt": Format(
        _lines("{}\t{}\n"),
        "<unk> <blank> <s> </s>",
        lists_specials=False,
        holds=is_piece,
        splits_text=False,
    ),
    "joeynmt": Format(
        _lines("{}\n"),
        "<unk> <pad> <s> </s>",
        lists_specials=True,
        holds=lambda text: is_piece(text) and text.splitlines() == [text],
        omits_spaced=True,
    ),
}


def export_vocabulary(toolkit: str, ids: Rows, counts: Rows) -> str:
    """Return the text of the toolkit's vocabulary file.

    `ids` has all the rows in order, with the special tokens. `counts` has the counted pieces.
    """
    form = VOCABULARY_FORMATS[toolkit]
    if form.splits_text and (spaced := list(filter(is_spaced, {**ids, **counts}))):
        warn(
            f"{toolkit} splits text at any whitespace, so it never looks up {some_of(spaced)}; "
            "replace such characters with spaces before learning"
        )
    if toolkit == "marian" and (
        escaped := [piece for piece in ids if piece[1:] and re.search(_NEEDS_AN_ESCAPE, piece)]
    ):
        warn(f"Marian reads {some_of(escaped)} rightly, but CTranslate2's converter misreads them")
    if form.lists_ids:
        return form.write(ids)
    listed = list(ids) if form.lists_specials else form.pieces_listed(ids)
    if toolkit == "opennmt":
        _check_for_opennmt(listed)
        # It drops rows whose count is low, and misreads a count after white space. So it gets the
        # pieces alone, unless every count is real and readable.
        if not all(piece in counts and not is_spaced(piece) for piece in listed):
            return "".join(f"{piece}\n" for piece in listed)
    return form.write({piece: counts.get(piece, 1) for piece in listed})


def _check_for_opennmt(pieces: list[str]) -> None:
    """Refuse pieces that OpenNMT would cut up, and warn if it needs a setting to keep them all."""
    if marked := [piece for piece in pieces if _FEATURE_MARK in piece]:
        raise BpeError(
            f"OpenNMT takes U+FFE8 for the start of a word's features, so it would split "
            f"{some_of(marked)}; remove that character from the text, and its pieces with it"
        )
    if len(pieces) > _OPENNMT_DEFAULT_SIZE:
        warn(
            f"OpenNMT-py and eole keep only {_OPENNMT_DEFAULT_SIZE} of these {len(pieces)} "
            "entries, unless src_vocab_size and tgt_vocab_size are raised"
        )


def some_of(pieces: list[str]) -> str:
    """Name the first few pieces for a message, and say how many more there are."""
    more = f" and {len(pieces) - _NAMED} more" if len(pieces) > _NAMED else ""
    return ", ".join(map(repr, pieces[:_NAMED])) + more


def is_spaced(piece: str) -> bool:
    """Tell whether the piece holds any Unicode white space, such as a no-break space."""
    return piece.split() != [piece]
