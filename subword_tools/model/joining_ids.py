"""Gives codes the ids of a trained model's vocabulary file, which makes them a tokenizer.

A vocabulary that belongs to other codes or options would still give ids, only not those that the
model was trained on. So it is refused if it shows any sign of that.
"""

import re
from dataclasses import replace

from subword_tools.engine.marks import END_OF_WORD
from subword_tools.errors import ArgumentError, BpeError
from subword_tools.files.reading.blocks import in_portions
from subword_tools.files.writing.overwriting import needed_files
from subword_tools.model.assembling import refuse_contradictions
from subword_tools.model.formats.foreign_files import foreign_style
from subword_tools.model.formats.numbering import Ids, is_numbered_as, read_id_table
from subword_tools.model.formats.toolkit_vocabularies import some_of
from subword_tools.model.id_table import IdTable
from subword_tools.model.merges import Merges, as_piece
from subword_tools.model.model import Model
from subword_tools.spelling.byte_fallback import byte_pieces

_SAMPLE = 500  # pieces, or merges
_ENOUGH_MERGES = 100  # fewer say too little about their table

# A name between marks: <2de>, [de], __de__, >>de<< or ｟URL｠.
_TAG = r"(?:[<\[{｟]+|__|>>)(?=.*[^\W\d_]).+(?:[>\]}｠]|__|<<)"
# A line that starts as a tag does. A search for the LF before it is much quicker than one for ^.
_STARTS_AS_TAG = r"\n((?:[<\[{_>]|｟).*)".encode()
# These look like tags, but the spelling writes them, or a model reserves them for itself.
_NO_TAG = (
    r"<0x[0-9A-F]{2}>|<U\+[0-9A-F]{4,6}>|<[CU]>|</w>"
    r"|(?i:[<\[]/?(?:s|unk|pad|blank|mask|cls|sep|go|eos|bos|special\d+|\|\w+\|)[>\]])"
)


def with_ids(model: Model, ids: Ids | None, toolkit: str | None, byte_fallback: bool) -> Model:
    """Return the model with the ids of a vocabulary file, or refuse one that does not fit it."""
    if model.table is not None:
        refuse_other_ids(model, ids, toolkit)
    elif ids is None:
        raise ArgumentError("codes have no ids; give the model's `ids`, or a tokenizer file")
    else:
        table = read_id_table(ids, toolkit, model.spelling.separator)
        model = model.with_table(table, byte_fallback)
        refuse_mismatches(table, model)
    return replace(model, made_from=[*model.made_from, *needed_files(ids, "the table of ids")])


def refuse_other_ids(
    tokenizer: Model, ids: Ids | None, toolkit: str | None, toolkit_argument: str = "toolkit"
) -> None:
    """Refuse an `ids` or `toolkit` option that would give other ids than a tokenizer file has."""
    table = tokenizer.id_table
    if toolkit is not None:
        refuse_contradictions(tokenizer, **{toolkit_argument: not is_numbered_as(toolkit, table)})
    if ids is not None:
        given = read_id_table(ids, toolkit, tokenizer.spelling.separator)
        refuse_contradictions(tokenizer, ids=given.entries != table.entries)


def refuse_mismatches(table: IdTable, model: Model) -> None:
    """Refuse a table of ids that seems to be made with other codes or options than the model's."""
    if problem := _mismatch(table, model):
        raise BpeError(f"{table.name}: {problem}")


def _mismatch(table: IdTable, model: Model) -> str | None:
    """Return why the ids cannot belong to the model, with a remedy, or None if they can."""
    spelling = model.spelling
    style = foreign_style(_some_pieces(table))
    if style and style != foreign_style(model.merges.lines[: 8 * _SAMPLE].split()):
        return f"its pieces look like {style}; use that tool, or give codes that make such pieces"
    # Byte fallback never gives text the id of a special token, even if that token is protected.
    with_ids = table.ordinary_pieces if spelling.byte_fallback else None
    if lacking := [
        string
        for string in sorted(model.protected)
        if not (_has(table, string) if with_ids is None else string.encode() in with_ids)
    ]:
        return (
            f"it has no ordinary id for the protected {some_of(lacking)}; leave that out of "
            "`protect`, or export the table with `protect`"
        )
    if not spelling.byte_fallback and _has_byte_pieces(table, model):
        return "it has byte pieces, so its model was trained with them; use `byte_fallback`"
    if not model.merges.lines:  # as when the ids are only decoded
        return None
    if tags := _tags_that_would_be_split(table, model):
        return (
            f"it has an id for {some_of(tags)}, which the codes would split; "
            "name the model's list of tags with `protect`"
        )
    if _is_for_other_codes(table, model):
        return (
            "it lacks most pieces that the codes make, and they cannot make most of its own; give "
            "the codes that the model was trained with, or export the table with `complete`"
        )
    return None


def _has_byte_pieces(table: IdTable, model: Model) -> bool:
    """Tell whether the table lists bytes, as <0x41>, and not only words that look like them."""
    separator = model.spelling.separator
    every_piece = byte_pieces(separator)
    listed = {piece.removesuffix(separator) for piece in every_piece if _has(table, piece)}
    if not listed or not model.merges.lines:
        return len(listed) > len(every_piece) / 4
    return not listed <= _texts_made_by(model.merges)


def _some_pieces(table: IdTable) -> list[bytes]:
    """Return a sample of a few hundred pieces, spread evenly over the table."""
    lines = table.rows.lines
    distance = len(lines) // _SAMPLE if len(table.rows) > _SAMPLE else 0
    return [portion[: portion.index(b"\n")] for portion in in_portions(lines, distance)]


def _tags_that_would_be_split(table: IdTable, model: Model) -> list[str]:
    """Return the tags, such as <2de>, that have an id but that segmenting would cut up."""
    special = table.special_ids.values()
    candidates = map(bytes.decode, re.findall(_STARTS_AS_TAG, b"\n" + table.usable_rows.lines))
    tags = [
        tag
        for tag in filter(re.compile(_TAG).fullmatch, candidates)
        if table.id_of(tag) not in special
        and not re.fullmatch(_NO_TAG, tag)
        and tag not in model.protected
        and not any(glossary.search(tag) for glossary in model.glossaries)
    ]
    if not tags:
        return []
    merged = _texts_made_by(model.merges)
    return [tag for tag in tags if tag not in merged]


def _is_for_other_codes(table: IdTable, model: Model) -> bool:
    """Return True if the table lacks most of the codes' pieces, and the codes most of the table's.

    One of the two is no sign. A table for one language lacks much of joint codes, and the first
    few merges make little of a full table.
    """
    lines = model.merges.lines.split(b"\n")[:-1]
    if len(lines) < _ENOUGH_MERGES:
        return False
    spelling = model.spelling

    some_merges = lines[:: len(lines) // _SAMPLE + 1]
    symbols = [merge.decode().replace(" ", "") for merge in some_merges]
    is_listed = [_has(table, as_piece(symbol, spelling.separator)) for symbol in symbols]
    if sum(is_listed) >= len(is_listed) / 2:
        return False
    merged = _texts_made_by(model.merges)
    texts = [spelling.characters_of(piece) for piece in table.ids if not piece.startswith("<")]
    is_made = [text in merged for text in texts if len(text) > 1]
    return sum(is_made) < len(is_made) / 2


def _has(table: IdTable, piece: str) -> bool:
    return table.id_of(piece) is not None


def _texts_made_by(merges: Merges) -> set[str]:
    """Return the text of each symbol that a merge makes."""
    return {(left + right).removesuffix(END_OF_WORD) for left, right in merges.pairs}
