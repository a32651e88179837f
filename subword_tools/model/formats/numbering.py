"""Gives pieces the ids that a translation toolkit would give them, beside its special tokens."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TypeAlias

from subword_tools.errors import ArgumentError, BpeError
from subword_tools.files.reading.inputs import Source
from subword_tools.model.entries import Entries
from subword_tools.model.formats.piece_maps import repeats_among
from subword_tools.model.formats.toolkit_vocabularies import VOCABULARY_FORMATS, is_spaced, some_of
from subword_tools.model.formats.vocabulary_formats import CountedRows, read_vocabulary
from subword_tools.model.id_table import IdTable
from subword_tools.model.piece_text import as_lines
from subword_tools.model.vocabulary import vocabulary_with

Ids: TypeAlias = Mapping[str, int] | Source  # pieces with ids, or with counts

_MOST_PLACEHOLDERS = 100_000
# A list of OpenNMT-tf or CTranslate2 starts with these. Its unknown token follows its last row.
_OPENNMT_TF_TOKENS = ["<blank>", "<s>", "</s>"]


def read_id_table(given: Ids, toolkit: str | None, separator: str) -> IdTable:
    """Return the id of each piece in a vocabulary, which is a file or a mapping.

    If it holds ids, they are kept. If it holds counts, the toolkit must be named, and the
    pieces are then numbered as that toolkit would number them.
    """
    if toolkit is not None:
        special_tokens_of(toolkit)  # which refuses an unknown one
    read = read_vocabulary(given, separator, every_row=True)
    if isinstance(read, CountedRows):
        if toolkit is None:
            raise ArgumentError(
                f"{read.name} has no ids; name the `toolkit`, whose special tokens take the first"
            )
        return numbered_as(toolkit, read)
    if toolkit is None:
        return read
    if toolkit == "opennmt" and read.starts_with(_OPENNMT_TF_TOKENS):
        return extended(read, ["<unk>"])
    return with_special_tokens(toolkit, read, "to keep its ids, name no `toolkit`")


def extended(table: IdTable, pieces: Iterable[str]) -> IdTable:
    """Return the table with new ids, after its highest, for any of these pieces that it lacks."""
    new = [piece for piece in pieces if piece not in table.ids]
    rows = [(piece, number) for number, piece in enumerate(new, table.size)]
    return IdTable(table.name, [*table.rows, *rows])


def special_tokens_of(toolkit: str) -> list[str]:
    """Return the special tokens, such as <unk> and </s>, to which a toolkit gives the first ids."""
    if toolkit not in VOCABULARY_FORMATS:
        names = ", ".join(VOCABULARY_FORMATS)
        raise ArgumentError(f"the toolkit must be one of {names}, not {toolkit!r}")
    return VOCABULARY_FORMATS[toolkit].specials.split()


def is_numbered_as(toolkit: str, table: IdTable) -> bool:
    """Return True if the table starts with the toolkit's special tokens."""
    return table.starts_with(special_tokens_of(toolkit))


def _suits(toolkit: str, table: IdTable) -> bool:
    """Return True if the table has the toolkit's special tokens where the toolkit needs them.

    Marian looks its own two up, so they may stand anywhere. It also takes Nematus' two.
    """
    if not VOCABULARY_FORMATS[toolkit].any_ids:
        return is_numbered_as(toolkit, table)
    tokens = special_tokens_of(toolkit)
    return None not in map(table.rows.first_number_of, tokens) or table.starts_with(["eos", "UNK"])


def refuse_unless_it_suits(toolkit: str, table: IdTable, remedy: str) -> None:
    """Refuse a table whose ids would mean other pieces to the toolkit."""
    if not _suits(toolkit, table):
        form = VOCABULARY_FORMATS[toolkit]
        place = "" if form.any_ids else " from id 0"
        raise BpeError(
            f"{table.name}: {toolkit} needs {form.specials}{place}, which does not fit its ids; "
            f"{remedy}"
        )


def with_special_tokens(toolkit: str, table: IdTable, remedy: str) -> IdTable:
    """Return the table with the toolkit's special tokens, or refuse it if an id would change.

    A token that the table spells in another way is respelled. One that it lacks needs a free id.
    """
    if _suits(toolkit, table):
        return table
    usual = _numbered(table.name, special_tokens_of(toolkit))
    pieces = {number: piece for piece, number in table.rows}
    for role, usual_id in usual.special_ids.items():
        if role in table.special_ids:
            pieces[table.special_ids[role]] = usual.pieces[usual_id]
        else:
            pieces.setdefault(usual_id, usual.pieces[usual_id])
    table = IdTable(table.name, [(pieces[number], number) for number in sorted(pieces)])
    refuse_unless_it_suits(toolkit, table, remedy)
    return table


def numbered_as(toolkit: str, read: CountedRows) -> IdTable:
    """Number the special tokens and the pieces of a vocabulary that has no ids.

    A file that the toolkit itself reads is numbered as it would number it. Any other is numbered
    as its export for that toolkit would be.
    """
    form = VOCABULARY_FORMATS[toolkit]
    specials = form.specials.split()
    if read.form == "map" or form.lists_ids:
        pieces = form.pieces_listed(vocabulary_with(read.counts()))
    elif toolkit == "fairseq":
        return _as_fairseq_numbers(read)
    elif toolkit == "opennmt":
        return _as_opennmt_numbers(read)
    elif read.form == "list":  # JoeyNMT ends a line wherever Python does, as at U+2028
        pieces = read.rows.lines.decode().splitlines()
    else:
        pieces = form.pieces_listed(read.rows.pieces)
    return _numbered(read.name, list(dict.fromkeys(specials + pieces)))


def _numbered(name: str, pieces: list[str]) -> IdTable:
    """Return the table in which these pieces have the ids 0, 1, 2 and so on."""
    return IdTable(name, Entries.of_columns(pieces, range(len(pieces))))


def _as_fairseq_numbers(read: CountedRows) -> IdTable:
    """Give ids as fairseq does: to its special tokens, and then to every row of the file.

    Like fairseq, refuse a repeated piece unless its row ends in #fairseq:overwrite.
    """
    specials = special_tokens_of("fairseq")
    all_lines = as_lines(specials) + read.rows.lines
    table = IdTable(read.name, Entries(all_lines, range(len(specials) + len(read.rows))))
    if len(table.usable_rows) == len(table.rows):  # so nothing repeats
        return table
    if repeats := [p for p in repeats_among(table.rows.pieces) if p not in read.overwriting]:
        raise BpeError(
            f"{read.name}: fairseq would have {some_of(repeats)} twice; give the file's export for "
            "fairseq or, if each row takes an id, write #fairseq:overwrite after such a row"
        )
    return table


def _as_opennmt_numbers(read: CountedRows) -> IdTable:
    """Number those of OpenNMT-py's special tokens that the file lacks, and then its pieces.

    A piece that is repeated comes before the others, as it does in OpenNMT-py.
    """
    specials = special_tokens_of("opennmt")
    for line, piece in enumerate(read.rows.pieces, 1):
        # get-vocab writes a space before the count. Its export drops a special token's row.
        is_doubtful = read.form == "table" and piece in specials
        if is_doubtful or (read.form != "list" and is_spaced(piece)):
            raise BpeError(
                f"{read.name}:{line}: {piece!r} may or may not have had an id in OpenNMT-py; give "
                "the very file that the model was trained with, or this one's export for opennmt"
            )
    listed = [piece for piece, _ in Counter(read.rows.pieces).most_common()]
    return _numbered(read.name, [token for token in specials if token not in listed] + listed)


def ids_for(toolkit: str, table: IdTable, pieces: Iterable[str], remedy: str) -> dict[str, int]:
    """Return each piece and id for a toolkit's vocabulary file: the table's, and then new ones.

    The toolkit's special tokens are included. If they leave no room for the table's ids, the error
    ends with the `remedy`.
    """
    form = VOCABULARY_FORMATS[toolkit]
    new = [piece for piece in form.pieces_listed(pieces) if piece not in table.ids]
    table = extended(with_special_tokens(toolkit, table, remedy), new)
    listed = table.rows.pieces
    if unfit := repeats_among(listed) + [piece for piece in listed if not form.holds(piece)]:
        raise BpeError(
            f"{table.name}: {toolkit}'s file cannot hold the empty, spaced or repeated "
            f"{some_of(unfit)}; give each such row a name of its own, such as <unused0>"
        )
    ids = dict(table.rows)
    if not form.any_ids:
        ids.update(_placeholders(ids, table.size, table.name))
    return dict(sorted(ids.items(), key=lambda row: row[1]))


def _placeholders(ids: dict[str, int], size: int, name: str) -> dict[str, int]:
    """Return a row such as `<unused7>` for each id below the size that no piece has."""
    if size - len(ids) > _MOST_PLACEHOLDERS:
        raise BpeError(
            f"{name}: {size - len(ids)} of its ids are unused, too many to fill; "
            "if its numbers are counts, write them as lines, with the greatest first"
        )
    rows = {}
    for number in set(range(size)).difference(ids.values()):
        placeholder = f"<unused{number}>"
        while placeholder in ids:
            placeholder += "_"
        rows[placeholder] = number
    return rows
