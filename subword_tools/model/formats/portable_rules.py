"""The rules that a portable tokenizer must keep, so that other libraries give the same ids.

SentencePiece has no list of merges. It joins whichever two neighbours spell the piece of highest
score. These rules make that the same as applying our merges in order.
"""

from __future__ import annotations

import re

from subword_tools.engine.marks import CUT, END_OF_WORD, WORD_START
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

    ordinary = table.ids.keys() - reserved
    lines = "\n".join(ordinary)
    if found := re.search(f"(?!\n){ALWAYS_BYTES}|[^\n]{WORD_START}|{END_OF_WORD}", lines):
        return f"a piece holds {found[0]!r}"
    return _broken_rule_of_merges(model, ordinary)


def _broken_rule_of_merges(model: Model, ordinary: set[str]) -> str | None:
    """Check that the merges make each ordinary piece of several characters, in just one way."""
    made = {piece for piece in ordinary if len(piece) == 1}
    for left, right in model.merges.pairs:
        piece = left + right
        if left not in made or right not in made:
            return f"a part of {piece!r} has no id, or no earlier merge makes it"
        if piece in made:
            return f"two merges make {piece!r}"
        made.add(piece)
    if made != ordinary:
        piece = min(made ^ ordinary)
        problem = "has no ordinary id" if piece in made else "is made by no merge"
        return f"the piece {piece!r} {problem}"
    merged = model.merges.stage().rewrite(model.merges.lines.replace(b" ", b""))
    if CUT in merged:
        left, right = model.merges.pairs[merged.count(b"\n", 0, merged.index(CUT))]
        return f"the merges do not make {left + right!r} of its own characters"
    return None
