"""The rules that a portable tokenizer must keep, so that other libraries give the same ids.

SentencePiece has no list of merges. It joins whichever two neighbours spell the piece of highest
score. These rules make that the same as applying our merges in order.
"""

from __future__ import annotations

import operator
import re
from itertools import count, repeat

from subword_tools.engine.marks import CUT, END_OF_WORD, WORD_START
from subword_tools.model.merges import Merges
from subword_tools.model.model import Model
from subword_tools.spelling.portable import ALWAYS_BYTES, BYTE_PIECES


def broken_rule(model: Model) -> str | None:
    """Describe the first rule that a portable tokenizer breaks, or return None if it keeps all."""
    table = model.id_table
    if len(table.ids) != table.size:
        return "its ids do not run from 0 without a gap"
    if "unknown" not in table.special_ids:
        return "it has no unknown token"
    reserved = [*map(table.piece_of, table.special_ids.values()), *BYTE_PIECES, *model.protected]
    for piece in [*reserved, WORD_START]:
        if piece not in table.ids:
            return f"{piece!r} has no id"
    if len(set(reserved)) < len(reserved):
        return "a protected string is listed twice, or is a special token or a byte piece"
    for tag in model.protected:
        if not model.spelling.can_stay_whole(tag):
            return f"{tag!r} cannot be protected"
    return _broken_rule_of_merges(model.merges, table.ids.keys() - reserved)


def _broken_rule_of_merges(merges: Merges, ordinary: set[str]) -> str | None:
    """Check that the merges make each ordinary piece of several characters, in just one way.

    This runs whenever a tokenizer is loaded, so each test takes all the merges at once.
    """
    lines = merges.lines.decode()
    spelled = lines.replace(" ", "")
    pieces = spelled.split("\n")[:-1]
    ranks = dict(zip(pieces, count()))
    if len(ranks) < len(pieces):
        return "two merges make the same piece"
    if lacking := ranks.keys() - ordinary:
        return f"the piece {min(lacking)!r} has no ordinary id"
    characters = ordinary - ranks.keys()
    if unmade := [piece for piece in characters if len(piece) > 1]:
        return f"the piece {min(unmade)!r} is made by no merge"
    if lacking := set(spelled) - characters - {"\n"}:
        return f"{min(lacking)!r} is part of a merge, but has no ordinary id"
    if found := re.search(ALWAYS_BYTES, "".join(characters)):
        return f"a piece holds {found[0]!r}"
    if f" {WORD_START}" in lines or END_OF_WORD in spelled:
        return f"a piece holds {END_OF_WORD}, or has {WORD_START} inside"

    merged = merges.stage().rewrite(spelled.encode())
    if CUT in merged:
        piece = pieces[merged.count(b"\n", 0, merged.index(CUT))]
        return f"the merges do not make {piece!r} of its own characters"
    ranks_of_parts = list(map(ranks.get, lines.split(), repeat(-1)))  # -1 for a character
    for of_one_side in ranks_of_parts[0::2], ranks_of_parts[1::2]:
        if any(map(operator.gt, of_one_side, count())):
            return "a merge comes before the one that makes its part"
    return None
