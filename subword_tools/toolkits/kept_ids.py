"""Fits an id table into a toolkit's format, so that as few ids change as the toolkit allows."""

from __future__ import annotations

from collections.abc import Iterable

from subword_tools.errors import BpeError, warn
from subword_tools.model.id_table import IdTable
from subword_tools.model.piece_text import has_surrogate
from subword_tools.toolkits.vocabulary_files import VOCABULARY_FORMATS, Format, some_of

_MOST_PLACEHOLDERS = 100_000
_NEMATUS = {"</s>": "eos", "<unk>": "UNK"}  # Marian takes these too, at the ids 0 and 1


def extended(table: IdTable, pieces: Iterable[str]) -> IdTable:
    """Return the table, with the pieces that it lacks after its highest id."""
    new = [piece for piece in pieces if piece not in table.ids]
    rows = [(piece, number) for number, piece in enumerate(new, table.size)]
    return IdTable(table.name, [*table.rows, *rows])


def ids_for(
    toolkit: str, table: IdTable, pieces: Iterable[str], remedy: str = ""
) -> dict[str, int]:
    """Return the rows of the toolkit's file by rising id: the table's, and then the new pieces.

    The toolkit's special tokens are included. Every id that has to change is warned about,
    and that warning ends with the `remedy`.
    """
    form = VOCABULARY_FORMATS[toolkit]
    old = _writable_rows(table, toolkit)
    specials = _ids_of_specials(form, old)
    taken = set(specials.values())
    ids = {piece: number for piece, number in old.items() if number not in taken}
    ids.update(specials)

    # A special token that loses its id is not needed again, as the toolkit has its own.
    displaced = [
        piece
        for piece, number in old.items()
        if piece not in ids and number not in table.special_ids.values()
    ]
    lacking = [token for token in form.specials.split() if _NEMATUS.get(token) not in specials]
    next_id = max(table.size, max(taken, default=0) + 1)
    for piece in [*lacking, *displaced, *form.pieces_listed(pieces)]:
        if piece not in ids:
            ids[piece] = next_id
            next_id += 1

    if changed := [piece for piece, number in old.items() if ids.get(piece) != number]:
        warn(
            f"{table.name}: {toolkit} needs {form.specials} from id 0, so {some_of(changed)} "
            "cannot keep their ids, and a model that was trained with them will not fit"
            f"{remedy}"
        )
    else:
        _warn_of_moved_roles(table, {token: ids[token] for token in lacking}, toolkit)
    if not form.any_ids:
        ids.update(_placeholders(ids, next_id, table.name))
    return dict(sorted(ids.items(), key=lambda row: row[1]))


def _warn_of_moved_roles(table: IdTable, tokens: dict[str, int], toolkit: str) -> None:
    """Warn if the toolkit's tokens get other ids than the table's, which are spelled otherwise."""
    new_ids = IdTable(table.name, tokens.items()).special_ids
    moved = [
        role for role in new_ids if table.special_ids.get(role, new_ids[role]) != new_ids[role]
    ]
    if moved:
        warn(
            f"{table.name}: {toolkit} spells the {' and '.join(moved)} token in its own way, so it "
            "gets another id, and a model that was trained with this table will not fit"
        )


def _writable_rows(table: IdTable, toolkit: str) -> dict[str, int]:
    """Return the rows that the format can hold, and warn of the others.

    No format holds a piece twice, so a repeated one has the id that encoding gives it.
    """
    form = VOCABULARY_FORMATS[toolkit]
    rows: dict[str, int] = {}
    left_out = []
    for piece, number in table.rows:
        is_repeat = piece in rows or table.ids.get(piece, number) != number
        if form.lists_ids:
            fits = not has_surrogate(piece)
        else:
            fits = piece in table.ids and not form.omits(piece)
        if fits and not is_repeat:
            rows[piece] = number
        else:
            left_out.append(piece)
    if left_out:
        warn(
            f"{table.name}: {toolkit}'s file cannot hold the empty, spaced or repeated entries "
            f"{some_of(left_out)}, so their ids stay unused"
        )
    return rows


def _ids_of_specials(form: Format, old: dict[str, int]) -> dict[str, int]:
    """Return the ids that the toolkit's special tokens must have.

    A toolkit that takes any ids displaces nothing: a token that the table lacks gets its usual id
    only if that is free.
    """
    usual = {token: number for number, token in enumerate(form.specials.split())}
    if not form.any_ids:
        return usual
    used = set(old.values())
    specials = {}
    for token, number in usual.items():
        if token in old:
            specials[token] = old[token]
        elif old.get(_NEMATUS[token]) == number:
            specials[_NEMATUS[token]] = number
        elif number not in used:
            specials[token] = number
    return specials


def _placeholders(ids: dict[str, int], size: int, name: str) -> dict[str, int]:
    """Return a row such as `<unused7>` for each id below the size that no piece has."""
    if size - len(ids) > _MOST_PLACEHOLDERS:
        raise BpeError(
            f"{name}: {size - len(ids)} of its ids are unused, too many to fill; "
            "if its numbers are counts, write them as `piece count` lines"
        )
    rows = {}
    for number in set(range(size)).difference(ids.values()):
        placeholder = f"<unused{number}>"
        while placeholder in ids:
            placeholder += "_"
        rows[placeholder] = number
    return rows
