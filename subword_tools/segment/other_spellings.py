"""Refuses to restore segmented text that was written with other options, or by another tool."""

import re
import unicodedata
from collections import Counter

from subword_tools.engine import kernels
from subword_tools.errors import BpeError
from subword_tools.files.reading.blocks import Block
from subword_tools.model.formats.foreign_files import foreign_style
from subword_tools.model.mix_ups import are_sentencepieces
from subword_tools.spelling.base import ESCAPE_OR_CASE_PIECE, Spelling

_SAMPLE = 1 << 14  # bytes
_OPENNMT_JOINER = "￭".encode()  # it may stand on either side of a cut


def refuse_other_spellings(block: Block, spelling: Spelling) -> None:
    """Refuse to restore a file without its codes, if other options seem to have written it."""
    if block.line == 1:
        refuse_other_cuts(block, spelling)
    _refuse_byte_pieces(block, spelling, rb"<0x[0-9A-F]{2}>")


def refuse_in_one_text(block: Block, spelling: Spelling) -> None:
    """Refuse to restore a string without its codes, if other options seem to have written it.

    A short string is judged only by clear signs, as it cannot show which separator it has.
    """
    if re.match(r"▁\w", block.data.decode()) and spelling.separator_bytes not in block.data:
        raise BpeError(
            f"{block.name}: it starts with ▁, as a portable tokenizer's or SentencePiece's pieces "
            "do; give the tokenizer or the `codes` that wrote it"
        )
    is_long = len(block.data) >= _SAMPLE
    if is_long or looks_raw(block.data, spelling) or are_sentencepieces(block.data):
        refuse_other_cuts(block, spelling)
    _refuse_byte_pieces(block, spelling, rb"<0x[0-9A-F]{2}>")


def refuse_other_cuts(block: Block, spelling: Spelling) -> None:
    """Refuse pieces whose first lines show words in another way than the spelling expects."""
    _refuse_missing_word_starts(block, spelling)
    if looks_raw(block.data, spelling):
        raise BpeError(
            f"{block.name}: these look like the pieces of raw text; give the `codes`, or use `raw`"
        )
    lines = [line.split() for line in block.data[:_SAMPLE].split(b"\n")]
    pieces = [piece for line in lines for piece in line]
    with_separator = sum(1 for piece in pieces if spelling.separator_bytes in piece)
    if 100 * with_separator > len(pieces):
        return
    # Raw text may hold any tool's marks, and they must come back. But it would cut ▁ off a word.
    marks_a_word = re.search(r"▁\w", b" ".join(pieces).decode(errors="ignore"))
    if marks_a_word or not spelling.is_exact:
        _refuse_other_tools(pieces, block.name)
    mark = None if with_separator else _likely_separator(lines)
    if mark and spelling.is_exact and ">" in mark:  # as after a tag; no raw separator holds it
        return
    # Whoever names a separator of their own means it, unless the text has the usual one.
    if mark and "@@" in (mark, spelling.separator):
        raise BpeError(
            f"{block.name}: many pieces end in {mark!r}; name it as the `separator` or, "
            "if no word is cut, name one that the text lacks"
        )


def _refuse_missing_word_starts(block: Block, spelling: Spelling) -> None:
    """Refuse pieces that lack the spelling's sign for a word's start, as all would be one word."""
    word_start = spelling.joints().word_start
    if block.line == 1 and word_start not in block.data and len(block.data.split(None, 3)) > 2:
        raise BpeError(
            f"{block.name}: no piece starts with ▁, so this tokenizer did not write them; give "
            "the `codes` that did"
        )


def _refuse_other_tools(pieces: list[bytes], name: str) -> None:
    """Refuse pieces that bear the marks of another tool, such as SentencePiece or OpenNMT."""
    if len(pieces) > 2 and (style := foreign_style(pieces)):
        raise BpeError(
            f"{name}: the pieces look like {style}; give the tokenizer file that wrote them as "
            "`codes`, or use their own tool"
        )
    if 50 * sum(_OPENNMT_JOINER in piece for piece in pieces) > len(pieces):
        raise BpeError(
            f"{name}: many pieces hold OpenNMT's joiner '￭'; "
            "if it follows each cut, name it as the `separator`"
        )


def looks_raw(pieces: bytes, spelling: Spelling) -> bool:
    """Tell whether pieces that are expected to be plain seem to come from raw codes.

    They do if over 2% of the first ones are such as `@@,` or <U+0020>.
    """
    if spelling.is_exact:
        return False
    start = pieces[: 4 * _SAMPLE]
    whole = re.escape(spelling.separator_bytes)
    first_byte = re.escape(spelling.separator_bytes[:1])
    after_a_separator = rb"%s(?!%s|%s)[^ \r\n]" % (whole, whole, first_byte)  # `@@,` but not `@@@`
    only_raw = rb"(?<![^ \n])(?:%s|%s)" % (after_a_separator, ESCAPE_OR_CASE_PIECE.encode())
    all_pieces = start.count(b" ") + start.count(b"\n") + 1
    return 50 * len(re.findall(only_raw, start)) > all_pieces


def refuse_spelled_bytes(block: Block, spelling: Spelling) -> None:
    """Refuse pieces such as `<0xC5>@@ <0xBC>`, unless they are restored with byte fallback.

    Codes do not record byte fallback. Text may look like one byte piece, but hardly like two.
    """
    _refuse_missing_word_starts(block, spelling)
    # Raw text may hold ▁, but would cut it off a word.
    is_raw = spelling.is_exact and not spelling.is_portable
    if is_raw and block.line == 1 and _start_portable_words(block.data[:_SAMPLE]):
        raise BpeError(
            f"{block.name}: many pieces start with ▁, so a portable tokenizer wrote them; give "
            "that one as the `codes`"
        )
    separator = re.escape(spelling.separator_bytes)
    _refuse_byte_pieces(block, spelling, rb"<0x[C-F][0-9A-F]>%s <0x[89AB][0-9A-F]>" % separator)


def _start_portable_words(pieces: bytes) -> bool:
    """Tell whether several pieces, and more than a tenth of all, are ▁ and then letters."""
    text = pieces.decode(errors="ignore")
    return len(re.findall(r"(?<!\S)▁[^\W\d_]", text)) > max(len(text.split()) // 10, 2)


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


def _likely_separator(lines: list[list[bytes]]) -> str | None:
    """Guess a text's separator: a mark that ends over 2% of the pieces, but never a line."""
    marks = Counter(_final_mark(piece) for line in lines for piece in line)
    at_line_ends = {_final_mark(line[-1]) for line in lines if line}
    for mark, count in marks.most_common():
        if mark and mark not in at_line_ends and count > 1 and 50 * count > marks.total():
            return mark
    return None


def _final_mark(piece: bytes) -> str:
    """Return the symbols that follow a piece's last letter: `lo++` -> `++`, but `low,` has none."""
    text = piece.decode(errors="ignore")  # the sample may end inside a character
    symbols = "".join(filter(_is_symbol, text))
    stem = text.rstrip(symbols)
    follows_a_letter = bool(stem) and unicodedata.category(stem[-1])[0] in "LM"
    return text.removeprefix(stem) if follows_a_letter else ""


def _is_symbol(character: str) -> bool:
    """Return True for a sign that is neither part of a word nor a sentence's punctuation."""
    return character in "@#&*_\\%·" or unicodedata.category(character)[0] == "S"
