"""The tokenizer file: a model's merges, its ids, and every setting that connects them.

It is JSON, with a line for each merge and each piece. `docs/formats.md` describes every field.
"""

from __future__ import annotations

import json
import re
from contextlib import suppress
from dataclasses import replace
from operator import itemgetter
from typing import Any

from subword_tools.engine import kernels
from subword_tools.errors import ArgumentError, BpeError
from subword_tools.model.entries import Entries
from subword_tools.model.formats.codes_formats import (
    TOKENIZER_FORMAT,
    VERSIONS,
    are_clean_merges,
    check_size,
)
from subword_tools.model.formats.portable_rules import broken_rule
from subword_tools.model.id_table import ID_LIMIT, ROLES, IdTable
from subword_tools.model.merges import PORTABLE_MERGES, Merges, Mode
from subword_tools.model.model import Model
from subword_tools.model.piece_text import are_pieces, as_lines, has_surrogate
from subword_tools.spelling.portable import PortableSpelling
from subword_tools.spelling.raw import RawSpelling

WITH_SEPARATOR = 1  # the version of a file that holds any other tokenizer than a portable one
PORTABLE = 2

# The type of each field. A field that is not listed here comes from a later release.
_FIELDS: dict[str, type] = {
    "format": str,
    "version": int,
    "made": dict,
    "settings": dict,
    "special_ids": dict,
    "counts": dict,
    "merges": list,
    "pieces": dict,
    "other_rows": list,
}
_SETTINGS: dict[str, type] = {
    "codes_version": str,
    "raw": bool,
    "fold_case": bool,
    "joiners": str,
    "punctuation_runs": bool,
    "separator": str,
    "byte_fallback": bool,
    "split_digits": bool,
    "protected": list,
    "glossaries": list,
    "vocabulary": list,
}
_PORTABLE_SETTINGS: dict[str, type] = {"joiners": str, "split_digits": bool, "protected": list}


def tokenizer_bytes(model: Model) -> bytes:
    """Return the content of the tokenizer file that holds a model with ids."""
    table = model.id_table
    merges = model.merges.lines.decode().split("\n")[:-1]
    settings = _settings(model)
    # These stand in "made" and not in "counts", where release 1.2.0 would refuse them.
    lengths = {name: len(settings[name]) for name in _lists_in(settings) if settings[name]}
    heading = {
        "format": TOKENIZER_FORMAT,
        "version": PORTABLE if model.spelling.is_portable else WITH_SEPARATOR,
        "made": {**model.made, "lengths": lengths} if lengths else model.made,
        "settings": settings,
        "special_ids": table.special_ids,
        "other_rows": [row for row in table.rows if table.ids.get(row[0]) != row[1]],
        "counts": {"merges": len(merges), "pieces": len(table.ids)},
    }
    by_id = dict(sorted(table.ids.items(), key=itemgetter(1)))
    fields = [
        json.dumps(heading, ensure_ascii=False, indent=1).removesuffix("\n}"),
        f' "merges": [\n  {_one_a_line(merges)}\n ]',
        f' "pieces": {{\n  {_one_a_line(by_id)}\n }}',
    ]
    # A file's name may hold half a character, for which this writes JSON's own escape.
    data = (",\n".join(fields) + "\n}\n").encode(errors="backslashreplace")
    check_size(len(data), table.name)  # since it could not be read again
    return data


def _settings(model: Model) -> dict[str, Any]:
    spelling = model.spelling
    if isinstance(spelling, PortableSpelling):
        return {
            "joiners": spelling.joiners,
            "split_digits": model.split_digits,
            "protected": list(model.protected),
        }
    return {
        "codes_version": model.merges.version,
        "raw": model.merges.mode.raw,
        "fold_case": model.merges.mode.fold_case,
        "joiners": spelling.joiners if isinstance(spelling, RawSpelling) else "",
        "punctuation_runs": isinstance(spelling, RawSpelling) and spelling.punctuation_runs,
        "separator": spelling.separator,
        "byte_fallback": spelling.byte_fallback,
        "split_digits": model.split_digits,
        "protected": list(model.protected),
        "glossaries": [{"pattern": each.pattern, "flags": each.flags} for each in model.glossaries],
        "vocabulary": sorted(map(bytes.decode, model.vocabulary)),
    }


def _lists_in(settings: dict[str, Any]) -> list[str]:
    return [name for name, value in settings.items() if isinstance(value, list)]


def _one_a_line(items: list[str] | dict[str, int]) -> str:
    """Return the items as JSON, without the brackets. It is far quicker than an `indent`."""
    return json.dumps(items, ensure_ascii=False, separators=(",\n  ", ": "))[1:-1]


class _Damaged(Exception):
    """Says what is wrong with a file. `parse_tokenizer` adds the file's name and the remedy."""


class _Unknown(Exception):
    """Names something in a file that only a later release knows."""


def parse_tokenizer(data: bytes, name: str) -> Model:
    """Read a tokenizer file, or refuse it with one line that says why."""
    try:
        return _read(_parsed(data), data.count(b":"), name)
    except _Damaged as problem:
        raise BpeError(
            f"{name}: this tokenizer file is damaged or cut short ({problem}); copy it again"
        ) from None
    except ArgumentError as error:  # the file is at fault, and not the caller
        raise BpeError(f"{name}: this tokenizer file is damaged: {error}") from None
    except _Unknown as thing:
        raise BpeError(
            f"{name}: {thing} is unknown; a later release of subword-tools wrote this tokenizer "
            "file, so upgrade"
        ) from None


def _parsed(data: bytes) -> dict[str, Any]:
    try:
        content: dict[str, Any] = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise _Damaged(error) from None
    return content


def _read(content: dict[str, Any], colons: int, name: str) -> Model:
    """Check a parsed file, whose text had so many `colons`, and return what it holds."""
    version = content.get("version")
    if type(version) is int and version not in (WITH_SEPARATOR, PORTABLE):
        raise _Unknown(f"its version, {version},")
    _check_fields(content, _FIELDS, "field")
    settings = content["settings"]
    others = (settings.keys() & _SETTINGS.keys()) - _PORTABLE_SETTINGS.keys()
    if version == PORTABLE and others:
        raise _Damaged(
            f"it has the setting {min(others)!r}, but a portable tokenizer has no separator, "
            "glossary or vocabulary to set"
        )
    _check_fields(settings, _PORTABLE_SETTINGS if version == PORTABLE else _SETTINGS, "setting")
    if content["counts"] != {field: len(content[field]) for field in ("merges", "pieces")}:
        raise _Damaged("it does not have as many merges and pieces as its counts say")
    merge_lines = _merge_lines(content["merges"])
    table = _id_table(content, name)
    if _colons_in(content, merge_lines, table) < colons:
        raise _Damaged("a piece or a field is listed twice")
    lengths = content["made"].pop("lengths", {})
    for setting in _lists_in(settings):
        written = lengths.get(setting) if isinstance(lengths, dict) else None
        if isinstance(written, int) and len(settings[setting]) < written:
            raise _Damaged(f"the setting {setting!r} has lost some of its {written} entries")
    if re.search(r"[\s<]", settings["joiners"]):  # each would let text pass for other pieces
        raise _Damaged("a joiner is white space or <")
    model = Model(
        Merges(merge_lines, PORTABLE_MERGES.version),
        PortableSpelling(joiners=settings["joiners"]),
        protected=_word_lines(settings["protected"], "protected").decode().split("\n")[:-1],
        table=table,
        split_digits=settings["split_digits"],
        made=content["made"] or {"ids": name},
    )
    if version == WITH_SEPARATOR:
        return _with_separator(model, settings)
    if rule := broken_rule(model):
        raise BpeError(
            f"{name}: this tokenizer file is damaged, as it breaks a rule of portable tokenizers "
            f"({rule}); undo any edit, or copy it again"
        )
    return model


def _with_separator(model: Model, settings: dict[str, Any]) -> Model:
    """Return the model with the settings that only a file of version 1 has."""
    if settings["codes_version"] not in VERSIONS:
        raise _Unknown(f"the codes version {settings['codes_version']!r}")
    _as_lines([settings["separator"]], "separator")
    mode = Mode.of(settings["raw"], settings["fold_case"])
    spelling = mode.spelling(settings["separator"], settings["byte_fallback"])
    if isinstance(spelling, RawSpelling):
        spelling = replace(
            spelling, joiners=settings["joiners"], punctuation_runs=settings["punctuation_runs"]
        )
    model = replace(
        model,
        merges=Merges(model.merges.lines, settings["codes_version"], mode),
        spelling=spelling,
        glossaries=_glossaries(settings["glossaries"]),
        vocabulary=frozenset(_word_lines(settings["vocabulary"], "vocabulary").split(b"\n")[:-1]),
    )
    return model.with_table(model.id_table)


def _colons_in(content: dict[str, Any], merge_lines: bytes, table: IdTable) -> int:
    """Return how many colons the content has as JSON.

    The parser drops a key that is repeated, and its colon with it. Counting them shows that much
    more quickly than a look at every key.
    """
    heading = json.dumps(content | {"merges": [], "pieces": {}})
    in_text = merge_lines.count(b":") + table.usable_rows.lines.count(b":")
    return heading.count(":") + len(content["pieces"]) + in_text


def _check_fields(content: dict[str, Any], types: dict[str, type], kind: str) -> None:
    """Check that an object has exactly these fields, each of its type."""
    for field in content:
        if field not in types:
            raise _Unknown(f"the {kind} {field!r}")
    for field, wanted in types.items():
        if type(content.get(field)) is not wanted:
            raise _Damaged(f"the {kind} {field!r} is missing, or of the wrong type")


def _as_lines(items: list[Any], field: str) -> bytes:
    """Return the items as lines, if they are all text."""
    with suppress(TypeError):
        lines = as_lines(items)
        if kernels.is_utf8(lines) or not has_surrogate("".join(items)):
            return lines
    raise _Damaged(f"{field!r} holds something that is not text")


def _word_lines(items: list[Any], field: str) -> bytes:
    """Return the items as lines, if none is empty or holds a space or a line end."""
    lines = _as_lines(items, field)
    if not are_pieces(lines):
        raise _Damaged(f"an entry of {field!r} is empty or holds a space")
    return lines


def _merge_lines(merges: list[Any]) -> bytes:
    lines = _as_lines(merges, "merges")
    holds_no_lf = kernels.is_utf8(lines)  # see `as_lines`
    if not holds_no_lf or not are_clean_merges(lines):
        raise _Damaged("a merge is not two symbols with a space between them")
    return lines


def _id_table(content: dict[str, Any], name: str) -> IdTable:
    try:
        other_rows = [(piece, number) for piece, number in content["other_rows"]]
    except (TypeError, ValueError):
        raise _Damaged("one of its 'other_rows' is not a piece and an id") from None
    lines = _word_lines(list(content["pieces"]), "pieces")
    other_lines = _as_lines([piece for piece, _ in other_rows], "other_rows")
    ids = [*content["pieces"].values(), *(number for _, number in other_rows)]
    bad_ids = _Damaged("its ids are not all whole numbers that fit in 31 bits")
    if set(map(type, ids)) != {int}:
        raise bad_ids
    rows = Entries(lines + other_lines, ids).by_rising_number()
    if rows.numbers[0] < 0 or rows.numbers[-1] >= ID_LIMIT:
        raise bad_ids
    if rows.first_tie() is not None:
        raise _Damaged("two pieces have the same id")
    for role, number in content["special_ids"].items():
        if role not in ROLES:
            raise _Unknown(f"the special token {role!r}")
        if type(number) is not int or number not in ids:
            raise _Damaged(f"the id of the {role} token is that of no piece")
    table = IdTable(name, rows, content["special_ids"])
    if other_rows and table.ids != content["pieces"]:
        raise _Damaged("one of its 'other_rows' belongs among its 'pieces'")
    return table


def _glossaries(rows: list[Any]) -> list[re.Pattern[str]]:
    try:
        return [re.compile(row["pattern"], row["flags"]) for row in rows]
    except (KeyError, TypeError, ValueError, OverflowError, RecursionError, re.error):
        raise _Damaged("a glossary is no pattern") from None
