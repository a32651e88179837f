"""Hugging Face's `tokenizer.json`. Its tokens are our symbols: `lo` for `lo@@`, `w</w>` for `w`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import count

from subword_tools.engine.marks import END_OF_WORD
from subword_tools.errors import warn
from subword_tools.model.codes import Pair
from subword_tools.toolkits.id_table import IdTable
from subword_tools.toolkits.vocabulary_files import as_json, numbered


def with_new_ids(
    pieces: Iterable[str], merges: Sequence[Pair], separator: str, protected: Sequence[str]
) -> str:
    symbols = (piece if piece in protected else _symbol(piece, separator) for piece in pieces)
    ids = numbered(["<unk>", *symbols, *_symbols_in(merges)])
    return _tokenizer(ids, "<unk>", merges, protected)


def with_ids_of(
    table: IdTable, merges: Sequence[Pair], separator: str, protected: Sequence[str]
) -> str:
    """tokenizers needs an id for every symbol of a merge, even one that the model never saw."""
    specials = table.special_ids
    tokens = {
        piece if number in specials.values() else _symbol(piece, separator): number
        for piece, number in table.entries
    }
    tokens |= {
        piece: tokens.pop(piece + END_OF_WORD)
        for piece in protected
        if piece + END_OF_WORD in tokens
    }
    unknown = next((token for token in tokens if tokens[token] == specials.get("unknown")), "<unk>")
    size = table.entries[-1][1] + 1
    needed = numbered([unknown, *protected, *_symbols_in(merges)])
    added = [symbol for symbol in needed if symbol not in tokens]
    if added:
        warn(
            f"{table.name}: it lacks {len(added)} symbols that the merges need, so they get ids "
            f"from {size} on; before the model sees such an id, replace it by that of {unknown}"
        )
    return _tokenizer(tokens | dict(zip(added, count(size))), unknown, merges, protected)


def _symbol(piece: str, separator: str) -> str:
    goes_on = piece.endswith(separator) and piece != separator
    return piece.removesuffix(separator) if goes_on else piece + END_OF_WORD


def _symbols_in(merges: Iterable[Pair]) -> list[str]:
    return [symbol for left, right in merges for symbol in (left, right, left + right)]


def _tokenizer(
    ids: dict[str, int], unknown: str, merges: Sequence[Pair], protected: Sequence[str]
) -> str:
    """A protected string is an added token, which has no </w>, so the decoder gives it one."""
    flags = dict.fromkeys(["single_word", "lstrip", "rstrip", "normalized", "special"], False)
    decoder: dict[str, object] = {"type": "BPEDecoder", "suffix": END_OF_WORD}
    if protected:
        strings = "|".join("".join(f"\\x{{{ord(c):X}}}" for c in string) for string in protected)
        # Matches the empty text after such a token.
        ending = {"type": "Replace", "pattern": {"Regex": rf"\A(?:{strings})\K\z"}}
        steps = [ending | {"content": END_OF_WORD}]
        decoder = {"type": "Sequence", "decoders": [*steps, decoder]}
    return as_json(
        {
            "version": "1.0",
            # Not <unk>, or that text would be cut out of its word.
            "added_tokens": [{"id": ids[each], "content": each, **flags} for each in protected],
            "pre_tokenizer": {
                "type": "Split",
                "pattern": {"Regex": r"[ \r\n]"},
                "behavior": "Removed",
                "invert": False,
            },
            "decoder": decoder,
            "model": {
                "type": "BPE",
                "unk_token": unknown,
                "end_of_word_suffix": END_OF_WORD,
                "vocab": ids,
                "merges": merges,
            },
        }
    )
