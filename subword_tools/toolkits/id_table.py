"""Reads an id table, which holds the number that a toolkit gives to each piece."""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Mapping
from typing import TypeAlias

from subword_tools.errors import ArgumentError, BpeError, warn
from subword_tools.files.inputs import Source, name_of
from subword_tools.model.count_tables import may_be_ids
from subword_tools.model.entries import Entries
from subword_tools.model.id_table import ID_LIMIT, IdTable
from subword_tools.model.piece_maps import are_ids, repeats_among
from subword_tools.model.piece_text import as_lines
from subword_tools.model.vocabulary import Vocabulary
from subword_tools.model.vocabulary_formats import Rows, read_rows, without_odd_entries
from subword_tools.toolkits.vocabulary_files import VOCABULARY_FORMATS, some_of

Ids: TypeAlias = "Mapping[str, int] | Source"  # pieces with ids, or with counts


def read_id_table(given: Ids, toolkit: str | None, separator: str) -> IdTable:
    """Return the id table that a file or a mapping stands for.

    If it holds ids, they are kept. A count list has no ids, so the toolkit must be named, and the
    pieces are then numbered as that toolkit would number them.
    """
    if toolkit is not None:
        special_tokens_of(toolkit)  # which refuses an unknown one
    if isinstance(given, Mapping):
        name = "<ids>"
        rows = _rows_of_mapping(given)
    else:
        name = name_of(given)
        rows = read_rows(given, separator, counts_needed=toolkit == "fairseq")
    if not rows.entries:
        raise BpeError(f"{name}: it lists no pieces; give the model's vocabulary")
    is_counted = isinstance(given, Vocabulary | Counter) or rows.form == "list" or _falls(rows)
    if not is_counted:
        table = IdTable(name, rows.entries.by_rising_number())
        if _has_ids(given, rows, table, toolkit):
            return _checked(table, toolkit)
    if toolkit is None:
        raise ArgumentError(
            f"{name} has no ids; name the `toolkit`, whose special tokens take the first ones"
        )
    if not is_counted and may_be_ids(rows.entries.numbers):
        warn(
            f"{name}: its numbers look like ids, but are read as counts and replaced by "
            f"{toolkit}'s ids; to keep them, name no `toolkit`"
        )
    if toolkit == "fairseq" and rows.form != "map":
        return _as_fairseq_numbers(rows, name)
    return _numbered(name, _in_order_of(toolkit, rows, name))


def special_tokens_of(toolkit: str) -> list[str]:
    """Return the tokens to which a toolkit gives the first ids."""
    if toolkit not in VOCABULARY_FORMATS:
        names = ", ".join(VOCABULARY_FORMATS)
        raise ArgumentError(f"the toolkit must be one of {names}, not {toolkit!r}")
    return VOCABULARY_FORMATS[toolkit].specials.split()


def is_numbered_as(toolkit: str, table: IdTable) -> bool:
    """Return True if the table starts with the toolkit's special tokens."""
    tokens = special_tokens_of(toolkit)
    return [table.pieces.get(number) for number in range(len(tokens))] == tokens


def warn_unless_numbered_as(toolkit: str, table: IdTable) -> None:
    """Warn if the table does not give the first ids to the toolkit's special tokens, in order.

    Marian looks its own two up, so they may stand anywhere.
    """
    specials = special_tokens_of(toolkit)
    first_id = table.rows.first_number_of
    if toolkit == "marian":
        has_nematus_tokens = first_id("eos") == 0 and first_id("UNK") == 1
        if not has_nematus_tokens and None in map(first_id, specials):
            warn(f"{table.name}: its ids are kept, but marian needs {' '.join(specials)}")
    elif any(first_id(token) != number for number, token in enumerate(specials)):
        warn(f"{table.name}: its ids are kept, but {toolkit} needs {' '.join(specials)} from id 0")


def _rows_of_mapping(given: Mapping[str, int]) -> Rows:
    """Return the entries of a caller's mapping, or say what is wrong with it."""
    if not isinstance(given, Vocabulary):
        # A Vocabulary checks the types and the numbers. It would refuse a key that is no piece.
        Vocabulary({_as_word(piece): number for piece, number in given.items()})
    numbers = list(map(operator.index, given.values()))
    return Rows(Entries.of_columns(list(given), numbers), "map")


def _as_word(key: str) -> str:
    """Return the key, or a harmless word in the place of text that is empty or holds a space."""
    return "_" if isinstance(key, str) and key.split() != [key] else key


def _falls(rows: Rows) -> bool:
    """Tell whether the rows are lines whose numbers never rise, as in a sorted count list."""
    if rows.form == "map":
        return False
    numbers = rows.entries.numbers
    return numbers == sorted(numbers, reverse=True)


def _has_ids(given: Ids, rows: Rows, table: IdTable, toolkit: str | None) -> bool:
    """Tell whether the numbers beside the pieces are ids, rather than counts.

    `table` is what the rows would be if they are.
    """
    numbers = rows.entries.numbers
    # Counts can happen to look like ids, but they list no unknown token and need a toolkit.
    if may_be_ids(numbers) and (toolkit is None or "unknown" in table.special_ids):
        return True
    if rows.form != "map":
        in_any_order = sorted(numbers) == list(range(len(numbers)))
        if len(numbers) < 3 or not in_any_order:
            return False
        return toolkit is None or "unknown" in table.special_ids
    if len(table.special_ids) > 1:  # a model's map lists its special tokens; counts hardly do
        return True
    if isinstance(given, Mapping) and toolkit is not None:  # 3, 2, 1 may well be counts
        return are_ids(numbers) and 0 in numbers
    return are_ids(numbers)


def _checked(table: IdTable, toolkit: str | None) -> IdTable:
    """Return the table. An id that is too large or used twice is an error."""
    if table.size > ID_LIMIT:
        raise BpeError(f"{table.name}: the id {table.size - 1} does not fit in 31 bits")
    if (row := table.rows.first_tie()) is not None:
        piece, other = table.rows.pieces[row : row + 2]
        number = table.rows.numbers[row]
        raise BpeError(f"{table.name}: {piece!r} and {other!r} both have the id {number}")
    if toolkit is not None:
        warn_unless_numbered_as(toolkit, table)
    return table


def _numbered(name: str, pieces: list[str]) -> IdTable:
    """Return the table in which these pieces have the ids 0, 1, 2 and so on."""
    return IdTable(name, Entries.of_columns(pieces, range(len(pieces))))


def _in_order_of(toolkit: str, rows: Rows, name: str) -> list[str]:
    """Return the special tokens and the pieces of a file that has no ids, in order of their ids.

    A file that the toolkit itself reads is numbered as it would number it. Any other is numbered
    as its export for that toolkit would be.
    """
    form = VOCABULARY_FORMATS[toolkit]
    specials = form.specials.split()
    pieces = rows.entries.pieces
    if rows.form == "map":
        pieces = list(Vocabulary(without_odd_entries(rows.entries, name)))
    elif toolkit == "opennmt":
        return _as_opennmt_numbers(pieces, rows, name)
    elif toolkit == "joeynmt" and rows.form == "list":
        # JoeyNMT ends a line wherever Python does, as at U+2028.
        lines = "".join(f"{piece}\n" for piece in pieces).splitlines()
        return list(dict.fromkeys(specials + lines))
    elif rows.form == "list" and _is_numbered_by_line(toolkit, pieces, name):
        return pieces
    elif form.lists_ids:
        summed = dict.fromkeys(pieces, 0)
        for piece, times in rows.entries:
            summed[piece] += times
        pieces = list(Vocabulary(without_odd_entries(summed.items(), name)))
    return specials + form.pieces_listed(dict.fromkeys(pieces))


def _is_numbered_by_line(toolkit: str, pieces: list[str], name: str) -> bool:
    """Tell whether a list holds its own end and unknown tokens, as Marian's text vocabulary does.

    Warn if it holds only one of them, or anything else that the toolkit would refuse.
    """
    table = _numbered(name, pieces)
    roles = table.special_ids.keys() & {"end", "unknown"}
    if len(roles) == 1:
        warn(f"{name}: it lists only one of </s> and <unk>, so {toolkit}'s tokens are put first")
    if len(roles) < 2:
        return False
    warn_unless_numbered_as(toolkit, table)
    if repeats := repeats_among(pieces):
        warn(f"{name}: each row keeps its id, but {toolkit} refuses to repeat {some_of(repeats)}")
    return True


def _as_fairseq_numbers(rows: Rows, name: str) -> IdTable:
    """Number fairseq's special tokens and then every row, and name repeats that it would refuse."""
    specials = special_tokens_of("fairseq")
    all_lines = as_lines(specials) + rows.entries.lines
    table = IdTable(name, Entries(all_lines, range(len(specials) + len(rows.entries))))
    if table.looks_up_every_row():  # so nothing repeats
        return table
    refused = [piece for piece in repeats_among(table.rows.pieces) if piece not in rows.overwriting]
    if repeats := [piece for piece in refused if piece not in specials]:
        warn(
            f"{name}: fairseq refuses to repeat {some_of(repeats)} without #fairseq:overwrite; "
            "each row takes an id, and the last is looked up"
        )
    if own_tokens := [piece for piece in refused if piece in specials]:
        warn(
            f"{name}: fairseq refuses a file that lists its own {some_of(own_tokens)}; "
            "such a row takes no id, as in the export for fairseq"
        )
        pieces = [piece for piece in rows.entries.pieces if piece not in own_tokens]
        return _numbered(name, specials + pieces)
    return table


def _as_opennmt_numbers(pieces: list[str], rows: Rows, name: str) -> list[str]:
    """Return those of OpenNMT-py's special tokens that the file lacks, and then its pieces."""
    specials = special_tokens_of("opennmt")
    listed = [piece for piece, _ in Counter(pieces).most_common()]
    if len(listed) < len(pieces):
        warn(
            f"{name}: {some_of(repeats_among(pieces))} is repeated, so it takes one id before "
            "the other pieces, as when OpenNMT-py reads this file"
        )
    own_tokens = [token for token in specials if token in listed]
    if own_tokens and rows.form == "table":  # get-vocab wrote it, so it may have been exported
        warn(
            f"{name}: {some_of(own_tokens)} stays in its row, as when OpenNMT-py reads this file; "
            "if the model was trained on the file's export, give that"
        )
    lacking = [token for token in specials if token not in listed]
    if rows.form == "list":
        return lacking + listed
    # OpenNMT-py cannot read a count after a piece with white space, so the export omits that row.
    return lacking + [piece for piece in listed if piece.split() == [piece]]
