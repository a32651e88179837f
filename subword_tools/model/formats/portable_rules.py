"""The rules that a portable tokenizer must keep, so that other libraries give the same ids.

SentencePiece has no list of merges. It joins whichever two neighbours spell the piece of highest
score. These rules make that the same as applying our merges in order.
"""

from __future__ import annotations

import re
from array import array

from subword_tools.engine import kernels
from subword_tools.engine.marks import CUT, END_OF_WORD, WORD_START
from subword_tools.engine.packed_ids import TYPE_CODES, width_for
from subword_tools.model.id_table import IdTable
from subword_tools.model.merges import Merges
from subword_tools.model.model import Model
from subword_tools.spelling.portable import ALWAYS_BYTES, BYTE_PIECES


def broken_rule(model: Model) -> str | None:
    """Describe the first rule that a portable tokenizer breaks, or return None if it keeps all.

    This runs whenever one is loaded, so the engine does all that takes a step for each merge.
    """
    table = model.id_table
    if len(table.usable_rows) != table.size:
        return "its ids do not run from 0 without a gap"
    if "unknown" not in table.special_ids:
        return "it has no unknown token"
    if any(len(table.piece_of(number)) == 1 for number in table.special_ids.values()):
        return "a special token is a single character, which text could not be kept from"
    reserved = [*map(table.piece_of, table.special_ids.values()), *BYTE_PIECES, *model.protected]
    for piece in [*reserved, WORD_START]:
        if table.id_of(piece) is None:
            return f"{piece!r} has no id"
    if len(set(reserved)) < len(reserved):
        return "a protected string is listed twice, or is a special token or a byte piece"
    for tag in model.protected:
        if not model.spelling.can_stay_whole(tag):
            return f"{tag!r} cannot be protected"
    merges = model.merges
    return _broken_rule_of_merges(merges) or _broken_rule_of_ids(merges, table, reserved)


def _broken_rule_of_merges(merges: Merges) -> str | None:
    """Check that each merged piece is made in just one way."""
    pieces = merges.lines.replace(b" ", b"")
    if f" {WORD_START}".encode() in merges.lines or END_OF_WORD.encode() in pieces:
        return f"a piece holds {END_OF_WORD}, or has {WORD_START} inside"
    rank = kernels.first_merge_out_of_order(merges.lines)
    if rank >= 0:
        piece = "".join(merges.pairs[rank])
        return f"two merges make {piece!r}, or no earlier merge makes one of its parts"
    merged = merges.stage().rewrite(pieces)
    if CUT in merged:
        piece = "".join(merges.pairs[merged.count(b"\n", 0, merged.index(CUT))])
        return f"the merges do not make {piece!r} of its own characters"
    return None


def _broken_rule_of_ids(merges: Merges, table: IdTable, reserved: list[str]) -> str | None:
    """Check that the other ids are those of the merged pieces, and of single characters."""
    pieces = merges.lines.replace(b" ", b"")
    packed = table.lookup.rewrite(pieces.replace(b"\n", b" "))
    of_merges = array(TYPE_CODES[width_for(table.size)], packed)
    of_reserved = set(map(table.id_of, reserved))  # a piece with no id gets the unknown token's
    if not of_reserved.isdisjoint(of_merges):
        rank = [number in of_reserved for number in of_merges].index(True)
        return f"the piece {''.join(merges.pairs[rank])!r} has no ordinary id"
    others = set(range(table.size)).difference(of_merges, of_reserved)
    characters = {table.rows.pieces[number] for number in others}
    if unmade := [piece for piece in characters if len(piece) > 1]:
        return f"the piece {min(unmade)!r} is made by no merge"
    if lacking := set(pieces.decode()) - characters - {"\n"}:
        return f"{min(lacking)!r} is part of a merge, but has no ordinary id"
    if found := re.search(ALWAYS_BYTES, "".join(characters)):
        return f"a piece holds {found[0]!r}"
    return None
