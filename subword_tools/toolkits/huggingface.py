"""Writes plain codes as Hugging Face's `tokenizer.json`.

What that file calls tokens are our symbols, which mark the end of a word instead of a cut inside
it: the piece `lo@@` is the token `lo`, and the piece `w` is the token `w</w>`.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from subword_tools.engine.marks import END_OF_WORD, Pair
from subword_tools.errors import BpeError
from subword_tools.model.formats.toolkit_vocabularies import as_json, numbered, some_of
from subword_tools.model.id_table import IdTable
from subword_tools.model.model import Model
from subword_tools.toolkits.frames import Frame, frame_of_roles, post_processor

# The export that can hold any model.
EXACT_EXPORT = "for transformers, export a tokenizer file in the format transformers"
_MOST_REPLACEMENTS = 1000  # each is a pass over the text, so more would be too slow
_USUAL_TOKENS = {"start": "<s>", "end": "</s>"}


def with_new_ids(pieces: Iterable[str], model: Model, roles: Sequence[str]) -> str:
    """Return a `tokenizer.json` that numbers <unk>, the pieces, and then the merges' symbols.

    `roles` may name "start" and "end". Those tokens get the last ids, and are added to each line.
    """
    merges = list(dict.fromkeys(model.merges.pairs))
    symbols = [
        *(_symbol(piece, model.spelling.separator) for piece in pieces),
        *_symbols_in(merges),
    ]
    tokens = {role: _USUAL_TOKENS[role] for role in roles}
    _refuse_clashes(symbols, tokens.values())
    ids = numbered(["<unk>", *symbols, *tokens.values()])
    frame = frame_of_roles(roles, tokens, "the export")
    return _tokenizer(ids, merges, {"unknown": "<unk>", **tokens}, frame)


def with_ids_of(table: IdTable, model: Model, roles: Sequence[str], may_grow: bool) -> str:
    """Return a `tokenizer.json` that gives each piece the id that it has in the table.

    The tokenizers library needs an id for every symbol of a merge, even one that the model never
    saw. Such symbols get new ids if the table `may_grow`. Otherwise the normaliser must do the
    merging. The table's tokens for the `roles`, "start" or "end", are added to each line.
    """
    tokens = table.special_tokens
    frame = frame_of_roles(roles, tokens, table.name)
    ids = {tokens[role]: number for role, number in table.special_ids.items()}
    special_ids = set(ids.values())
    for piece, number in table.rows:
        if number not in special_ids:  # a repeated piece has the id that encoding gives it
            ids.setdefault(_symbol(piece, model.spelling.separator), table.ids.get(piece, number))
    merges = list(dict.fromkeys(model.merges.pairs))
    _refuse_clashes(_symbols_in(merges), tokens.values())

    tokens.setdefault("unknown", "<unk>")
    needed = numbered([tokens["unknown"], *_symbols_in(merges)])
    missing = [symbol for symbol in needed if symbol not in ids]
    if may_grow or not missing:
        ids.update((symbol, number) for number, symbol in enumerate(missing, table.size))
        return _tokenizer(ids, merges, tokens, frame)
    if tokens["unknown"] in missing or not _can_be_replacements(merges):
        raise BpeError(
            f"{table.name}: it lacks {len(missing)} symbols that need ids in tokenizers, such as "
            f"{missing[0]!r}; {EXACT_EXPORT}, or add ids that the model lacks with `complete`"
        )
    return _tokenizer(ids, merges, tokens, frame, by_replacing=True)


def _can_be_replacements(merges: Sequence[Pair]) -> bool:
    """Tell whether the merges can be applied as a short series of search-and-replace steps.

    One pass of each, in order, is right unless a merge makes a symbol that an earlier one takes.
    """
    taken: set[str] = set()
    for left, right in merges:
        if left + right in taken:
            return False
        taken.update((left, right))
    return len(merges) <= _MOST_REPLACEMENTS


def _merging_normalizer(merges: Sequence[Pair]) -> dict[str, object]:
    """Return the "normalizer" of a `tokenizer.json`, set up to merge by search and replace.

    Symbols that are only a step on the way then need no ids. It puts a line end between words,
    and a space between the symbols of a word.
    """
    steps = [
        _replace(r"[ \r\n]+", "\n"),
        _replace(r"(?<=[^\n])(?=[^\n])", " "),
        _replace(r"(?<=[^\n])(?![^\n])", END_OF_WORD),
    ]
    for left, right in merges:
        steps.append(_replace(rf"(?<![^ \n]){_escaped(f'{left} {right}')}(?![^ \n])", left + right))
    return {"type": "Sequence", "normalizers": steps}


def _replace(pattern: str, content: str) -> dict[str, object]:
    """Return the step of a `tokenizer.json` that replaces each match of a pattern."""
    return {"type": "Replace", "pattern": {"Regex": pattern}, "content": content}


def _refuse_clashes(symbols: Iterable[str], tokens: Iterable[str]) -> None:
    """Refuse a symbol that is spelled as a special token, since text would get that token's id."""
    if clashes := sorted(set(tokens).intersection(symbols)):
        raise BpeError(
            f"tokenizers cannot tell {some_of(clashes)} inside a word from the special token; "
            f"{EXACT_EXPORT}"
        )


def _symbol(piece: str, separator: str) -> str:
    """Return the symbol that a piece stands for: `lo` for `lo@@`, and `w</w>` for `w`."""
    goes_on = piece.endswith(separator) and piece != separator
    return piece.removesuffix(separator) if goes_on else piece + END_OF_WORD


def _decoder(tokens: dict[str, str]) -> dict[str, object]:
    """Return the "decoder" of a `tokenizer.json`, which joins its tokens into text.

    It turns each </w> into a space, and skips every special token but the unknown one.
    """
    steps = [
        _replace(rf"\A{_escaped(token)}\z", token + END_OF_WORD if role == "unknown" else "")
        for role, token in tokens.items()
    ]
    steps += [{"type": "BPEDecoder", "suffix": END_OF_WORD}, {"type": "Fuse"}, _replace(r" \z", "")]
    return {"type": "Sequence", "decoders": steps}


def _escaped(string: str) -> str:
    r"""Return a pattern that matches the string literally: `<b` gives `\x{3C}\x{62}`."""
    return "".join(f"\\x{{{ord(character):X}}}" for character in string)


def _symbols_in(merges: Iterable[Pair]) -> list[str]:
    """Return the two halves and the result of each merge, in order and with repeats."""
    return [symbol for left, right in merges for symbol in (left, right, left + right)]


def _tokenizer(
    ids: dict[str, int],
    merges: Sequence[Pair],
    tokens: dict[str, str],
    frame: Frame,
    by_replacing: bool = False,
) -> str:
    """Return the text of a `tokenizer.json`.

    `tokens` has the special tokens by role. Those of the `frame` are added to each text.
    `by_replacing` leaves the merges to the normaliser, so that the model only looks symbols up.
    """
    model: dict[str, object] = {"type": "WordLevel", "unk_token": tokens["unknown"], "vocab": ids}
    if not by_replacing:
        model |= {"type": "BPE", "end_of_word_suffix": END_OF_WORD, "merges": merges}
    return as_json(
        {
            "version": "1.0",
            "truncation": None,
            "padding": None,
            # No special token is an added token, because text that spells it would get its id.
            "added_tokens": [],
            "normalizer": _merging_normalizer(merges) if by_replacing else None,
            "pre_tokenizer": {
                "type": "Split",
                "pattern": {"Regex": r"[ \r\n]"},  # the characters that divide words
                "behavior": "Removed",
                "invert": False,
            },
            "post_processor": post_processor(frame, ids),
            "decoder": _decoder(tokens),
            "model": model,
        }
    )
