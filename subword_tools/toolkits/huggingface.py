"""Writes Hugging Face's `tokenizer.json`.

What that file calls tokens are our symbols, which mark the end of a word instead of a cut inside
it: the piece `lo@@` is the token `lo`, and the piece `w` is the token `w</w>`.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from subword_tools.engine.marks import END_OF_WORD, Pair
from subword_tools.errors import ArgumentError, warn
from subword_tools.model.id_table import IdTable
from subword_tools.spelling.byte_fallback import byte_pieces
from subword_tools.toolkits.vocabulary_files import as_json, numbered

_USUAL_TOKENS = {"start": "<s>", "end": "</s>"}


def with_new_ids(
    pieces: Iterable[str],
    merges: Sequence[Pair],
    separator: str,
    protected: Sequence[str],
    roles: Sequence[str],
) -> str:
    """Return a `tokenizer.json` that numbers <unk>, the pieces, and then the merges' symbols.

    `roles` may name "start" and "end". Those tokens get the last ids, and are added to each line.
    """
    symbols = (piece if piece in protected else _symbol(piece, separator) for piece in pieces)
    frame = {role: _USUAL_TOKENS[role] for role in roles}
    ids = numbered(["<unk>", *symbols, *_symbols_in(merges), *frame.values()])
    return _tokenizer(ids, "<unk>", merges, protected, frame)


def with_ids_of(
    table: IdTable,
    merges: Sequence[Pair],
    separator: str,
    protected: Sequence[str],
    roles: Sequence[str],
) -> str:
    """Return a `tokenizer.json` that keeps the ids of an id table.

    The tokenizers library needs an id for every symbol of a merge, even one that the model never
    saw. Such symbols get new ids after the table's last, with a warning. The table's tokens for the
    `roles`, which may name "start" and "end", are added to each line.
    """
    for role in roles:
        if role not in table.special_ids:
            raise ArgumentError(f"{table.name} has no {role} token, so none can be added")
    frame = {role: table.pieces[table.special_ids[role]] for role in roles}
    if not table.ids.keys().isdisjoint(byte_pieces(separator)):
        warn(
            f"{table.name}: it has byte pieces, which this tokenizer never falls back on, so text "
            "that needs them gets other ids than in training; use encode with `byte_fallback`"
        )
    specials = table.special_ids
    ids: dict[str, int] = {}
    for piece, number in table.rows:
        if number in specials.values():
            ids[piece] = number
        else:  # a repeated piece has the id that encoding gives it
            ids.setdefault(_symbol(piece, separator), table.ids.get(piece, number))

    protected_ids = {}  # a protected string is written without </w>
    for piece in protected:
        if piece + END_OF_WORD in ids:
            protected_ids[piece] = ids.pop(piece + END_OF_WORD)
    ids.update(protected_ids)

    unknown = next((token for token in ids if ids[token] == specials.get("unknown")), "<unk>")
    needed = numbered([unknown, *protected, *_symbols_in(merges)])
    missing = [symbol for symbol in needed if symbol not in ids]
    first_new_id = table.size
    if missing:
        warn(
            f"{table.name}: it lacks {len(missing)} symbols that the merges need, so they get ids "
            f"from {first_new_id} on; before the model sees such an id, "
            f"replace it by that of {unknown}"
        )
    for number, symbol in enumerate(missing, first_new_id):
        ids[symbol] = number
    return _tokenizer(ids, unknown, merges, protected, frame)


def _symbol(piece: str, separator: str) -> str:
    """Return the symbol that a piece stands for: `lo` for `lo@@`, and `w</w>` for `w`."""
    goes_on = piece.endswith(separator) and piece != separator
    return piece.removesuffix(separator) if goes_on else piece + END_OF_WORD


def _decoder(protected: Sequence[str]) -> dict[str, object]:
    """Return the decoder, which turns each </w> into a space.

    A protected string is an added token and has no </w>, so an earlier step must give it one.
    """
    bpe_decoder: dict[str, object] = {"type": "BPEDecoder", "suffix": END_OF_WORD}
    if not protected:
        return bpe_decoder
    any_string = "|".join(map(_escaped, protected))
    # Matches the empty text at the end of a token that is a protected string.
    end_of_protected = rf"\A(?:{any_string})\K\z"
    add_ending = {"type": "Replace", "pattern": {"Regex": end_of_protected}, "content": END_OF_WORD}
    return {"type": "Sequence", "decoders": [add_ending, bpe_decoder]}


def _escaped(string: str) -> str:
    r"""Return a pattern that matches the string literally: `<b` gives `\x{3C}\x{62}`."""
    return "".join(f"\\x{{{ord(character):X}}}" for character in string)


def _symbols_in(merges: Iterable[Pair]) -> list[str]:
    """Return the two halves and the result of each merge, in order and with repeats."""
    return [symbol for left, right in merges for symbol in (left, right, left + right)]


def _post_processor(frame: dict[str, str], ids: dict[str, int]) -> dict[str, object]:
    """Return the step that puts the start token before each text, and the end token after it."""

    def framed(text: str, type_id: int) -> list[dict[str, object]]:
        steps: list[dict[str, object]] = [{"Sequence": {"id": text, "type_id": type_id}}]
        if "start" in frame:
            steps.insert(0, {"SpecialToken": {"id": frame["start"], "type_id": type_id}})
        if "end" in frame:
            steps.append({"SpecialToken": {"id": frame["end"], "type_id": type_id}})
        return steps

    return {
        "type": "TemplateProcessing",
        "single": framed("A", 0),
        "pair": framed("A", 0) + framed("B", 1),
        "special_tokens": {
            token: {"id": token, "ids": [ids[token]], "tokens": [token]} for token in frame.values()
        },
    }


def _tokenizer(
    ids: dict[str, int],
    unknown: str,
    merges: Sequence[Pair],
    protected: Sequence[str],
    frame: dict[str, str],
) -> str:
    """Return the text of a `tokenizer.json`, in which protected strings are added tokens.

    `frame` has the start and end tokens to add to each text, by role. Decoding skips them.
    """
    flags = dict.fromkeys(["single_word", "lstrip", "rstrip", "normalized"], False)
    added_tokens = [
        {"id": ids[token], "content": token, **flags, "special": token in frame.values()}
        for token in dict.fromkeys([*protected, *frame.values()])
    ]
    framing = {"post_processor": _post_processor(frame, ids)} if frame else {}
    return as_json(
        {
            "version": "1.0",
            # <unk> is no added token, because that text would then be cut out of any word.
            "added_tokens": added_tokens,
            "pre_tokenizer": {
                "type": "Split",
                "pattern": {"Regex": r"[ \r\n]"},  # the characters that divide words
                "behavior": "Removed",
                "invert": False,
            },
            **framing,
            "decoder": _decoder(protected),
            "model": {
                "type": "BPE",
                "unk_token": unknown,
                "end_of_word_suffix": END_OF_WORD,
                "vocab": ids,
                "merges": merges,
            },
        }
    )
