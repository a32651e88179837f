"""Refuses to restore pieces that were written in another spelling than the one asked for."""

from __future__ import annotations

import re

from subword_tools.engine import kernels
from subword_tools.errors import BpeError
from subword_tools.files.blocks import Block
from subword_tools.model.mix_ups import are_sentencepieces
from subword_tools.spelling import Spelling


def refuse_other_spellings(block: Block, spelling: Spelling) -> None:
    """Refuse pieces that seem to be in another spelling, when no codes say which it is."""
    if block.line == 1 and spelling.would_misread(block.data):
        raise BpeError(
            f"{block.name}: these look like the pieces of raw text; give the `codes`, or use `raw`"
        )
    has_separators = spelling.separator_bytes in block.data
    if block.line == 1 and not has_separators and are_sentencepieces(block.data):
        raise BpeError(
            f"{block.name}: many pieces start with ▁, as SentencePiece's do; restore them with "
            "the tool that wrote them, or give their `codes`"
        )
    _refuse_byte_pieces(block, spelling, rb"<0x[0-9A-F]{2}>")


def refuse_spelled_bytes(block: Block, spelling: Spelling) -> None:
    """Refuse byte pieces that spell a character, unless the spelling has byte fallback.

    Codes do not record byte fallback. Text may look like one byte piece, but hardly like two.
    """
    separator = re.escape(spelling.separator_bytes)
    _refuse_byte_pieces(block, spelling, rb"<0x[C-F][0-9A-F]>%s <0x[89AB][0-9A-F]>" % separator)


def _refuse_byte_pieces(block: Block, spelling: Spelling, pattern: bytes) -> None:
    if spelling.byte_fallback:
        return
    separator = spelling.separator_bytes
    # A search is slow, so after the first block it needs this quicker sign of a byte piece.
    if block.line != 1 and not kernels.count_separators(block.data, b">" + separator):
        return
    whole_piece = rb"%s(?=(?:%s)?(?:\s|\Z))" % (pattern, re.escape(separator))
    for match in re.finditer(whole_piece, block.data):
        if block.data[match.start() - 1 : match.start()] in b" \r\n":
            place = block.place(block.data.count(b"\n", 0, match.start()))
            raise BpeError(
                f"{place}: {match[0][:6].decode()} is a byte piece; use `byte_fallback`, or give "
                "the `codes` or the tokenizer file that wrote it"
            )
