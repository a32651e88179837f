"""The stages between pieces and ids. Ids pass through the engine as decimal text."""

from __future__ import annotations

import re
from functools import partial

from subword_tools.engine import kernels
from subword_tools.engine.marks import UNLISTED
from subword_tools.errors import BpeError, excerpt, warn
from subword_tools.files.blocks import Block
from subword_tools.segment.byte_fallback import byte_pieces, spell_unknown_kept
from subword_tools.segment.python_stages import splitting_stage, unknown_pieces
from subword_tools.segment.raw_text import looks_raw
from subword_tools.segment.raw_vocabulary import fixed_pieces
from subword_tools.segment.separators import encode_separator
from subword_tools.segment.settings import Settings
from subword_tools.toolkits.id_table import IdTable
from subword_tools.toolkits.vocabulary_files import some_of


def falling_back_on(table: IdTable, settings: Settings) -> Settings:
    """The settings with byte fallback, under which every piece is in the table."""
    separator = settings.separator.decode()
    encode_separator(separator, byte_fallback=True)
    listed = _ordinary_pieces(table)
    fixed = fixed_pieces(separator, settings.codes.fold_case) if settings.codes.raw else []
    if lacking := [piece for piece in byte_pieces(separator) + fixed if piece not in listed]:
        raise BpeError(
            f"{table.name}: byte fallback needs {len(lacking)} more pieces, such as {lacking[0]}; "
            "export the table with `byte_fallback` and the `codes`"
        )
    known = frozenset(map(str.encode, listed))
    if settings.known:
        known &= settings.known.union(map(str.encode, fixed))
    if not known:
        raise BpeError(f"{table.name}: it has none of the pieces of the segmenter's vocabulary")
    return settings._replace(known=known, byte_fallback=True)


def _ordinary_pieces(table: IdTable) -> set[str]:
    """Text that spells a special token must not become that token, which decoding would skip."""
    specials = table.special_ids.values()
    return {piece for piece, number in table.entries if number not in specials}


def fallback_stages(table: IdTable, settings: Settings) -> list[kernels.Rewriter]:
    """What a table adds to the stages of segmenting: a way to write kept tokens that it lacks."""
    if not (settings.protected or settings.glossaries):
        return []
    listed = frozenset(map(str.encode, _ordinary_pieces(table)))
    if lacking := sorted(string for string in settings.protected if string.encode() not in listed):
        warn(f"{table.name}: it has no ordinary id for the protected {some_of(lacking)}")
    if settings.byte_fallback:
        unknown = unknown_pieces(listed, settings.separator, settings.codes.raw)
        spell = partial(spell_unknown_kept, listed, settings.separator)
        return [splitting_stage(lambda: [spell], unknown)]
    return []


def id_lookup(table: IdTable) -> kernels.Lookup:
    unknown = table.special_ids.get("unknown")
    lines = "".join(f"{piece} {number}\n" for piece, number in table.entries)
    return kernels.Lookup(lines.encode(), UNLISTED if unknown is None else b"%d" % unknown)


def pieces_to_decode(table: IdTable) -> dict[int, str]:
    """By id. Padding, start and end become nothing."""
    skipped = [number for role, number in table.special_ids.items() if role != "unknown"]
    return {number: piece for piece, number in table.entries} | dict.fromkeys(skipped, "")


def piece_lookup(table: IdTable) -> kernels.Lookup:
    lines = "".join(f"{number} {piece}\n" for number, piece in pieces_to_decode(table).items())
    return kernels.Lookup(lines.encode(), UNLISTED)


def refuse_unlisted_pieces(ids: bytes, block: Block, table: IdTable) -> None:
    if (at := ids.find(UNLISTED)) >= 0:
        place = block.place(ids.count(b"\n", 0, at))
        raise BpeError(
            f"{place}: a piece is not in {table.name}, which has no <unk> to stand for it; add "
            "one, or use `byte_fallback`"
        )


def look_up_pieces(lookup: kernels.Lookup, block: Block, table: IdTable) -> bytes:
    if b"\r" in block.data and block.data.count(b"\r") > block.data.count(b"\r\n"):
        raise BpeError(f"{block.name}: a line of ids ends in CR alone; end lines with LF")
    pieces = lookup.rewrite(block.data)
    if (at := pieces.find(UNLISTED)) < 0:
        return pieces
    index = pieces.count(b"\n", 0, at)
    words = block.data.split(b"\n")[index].replace(b"\r", b" ").split(b" ")
    word = next(word for word in words if lookup.rewrite(word) == UNLISTED)
    raise BpeError(
        f"{block.place(index)}: {excerpt(word)} is no id of {table.name}; give the table that "
        "encoded the text, and ids with spaces between them"
    )


def advice_on_decoding(pieces: bytes, settings: Settings, name: str) -> str | None:
    """For pieces that were written under other settings, and so will not be restored."""
    if not settings.codes.raw and looks_raw(pieces, settings.separator):
        return f"{name}: these look like the ids of raw text; give the `codes`, or use `raw`"
    if not settings.byte_fallback and re.search(rb"<0x[0-9A-F]{2}>", pieces):
        return f"{name}: some ids stand for bytes; to restore their text, use `byte_fallback`"
    return None
