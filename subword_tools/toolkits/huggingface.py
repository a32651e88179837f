"""Hugging Face's `tokenizer.json`. Its tokens are our symbols: `lo` for `lo@@`, `w</w>` for `w`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import count

from subword_tools.engine.marks import END_OF_WORD
from subword_tools.errors import warn
from subword_tools.model.codes import Pair
from subword_tools.toolkits.id_table import IdTable
from subword_tools.toolkits.vocabulary_files import as_json, numbered


def with_new_ids(pieces: Iterable[str], merges: Sequence[Pair], separator: str) -> str:
    symbols = (_symbol(piece, separator) for piece in pieces)
    return _tokenizer(numbered(["<unk>", *symbols, *_symbols_in(merges)]), "<unk>", merges)


def with_ids_of(table: IdTable, merges: Sequence[Pair], separator: str) -> str:
    """tokenizers needs an id for every symbol of a merge, even one that the model never saw."""
    specials = table.special_ids()
    tokens = {
        piece if number in specials.values() else _symbol(piece, separator): number
        for piece, number in table.entries
    }
    unknown = next((token for token in tokens if tokens[token] == specials.get("unknown")), "<unk>")
    size = max(tokens.values()) + 1
    added = [symbol for symbol in numbered([unknown, *_symbols_in(merges)]) if symbol not in tokens]
    if added:
        warn(
            f"{table.name}: it lacks {len(added)} symbols that the merges need, so they get ids "
            f"from {size} on; before the model sees such an id, replace it by that of {unknown}"
        )
    return _tokenizer(tokens | dict(zip(added, count(size))), unknown, merges)


def _symbol(piece: str, separator: str) -> str:
    goes_on = piece.endswith(separator) and piece != separator
    return piece.removesuffix(separator) if goes_on else piece + END_OF_WORD


def _symbols_in(merges: Iterable[Pair]) -> list[str]:
    return [symbol for left, right in merges for symbol in (left, right, left + right)]


def _tokenizer(ids: dict[str, int], unknown: str, merges: Sequence[Pair]) -> str:
    return as_json(
        {
            "version": "1.0",
            "added_tokens": [],  # or <unk> in a text would be cut out of its word
            "pre_tokenizer": {
                "type": "Split",
                "pattern": {"Regex": r"[ \r\n]"},
                "behavior": "Removed",
                "invert": False,
            },
            "decoder": {"type": "BPEDecoder", "suffix": END_OF_WORD},
            "model": {
                "type": "BPE",
                "unk_token": unknown,
                "end_of_word_suffix": END_OF_WORD,
                "vocab": ids,
                "merges": merges,
            },
        }
    )
