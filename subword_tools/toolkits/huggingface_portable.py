"""Writes a portable tokenizer as Hugging Face's `tokenizer.json`, which then gives the same ids.

The file lists the steps that a line goes through: a normaliser, which rewrites it; a pre-tokenizer,
which splits it; and the model, which merges each part. The patterns here must mean the same to
every library that reads the file, be it written in Rust or in JavaScript.
"""

from __future__ import annotations

import re
from collections.abc import Mapping

from subword_tools.engine.marks import WORD_START
from subword_tools.errors import BpeError
from subword_tools.model.formats.foreign_files import EXPORTED_WORD
from subword_tools.model.formats.toolkit_vocabularies import as_json
from subword_tools.model.model import Model
from subword_tools.spelling.portable import BYTE_PIECES
from subword_tools.toolkits.frames import Frame, post_processor

# The usual step for this, Metaspace, would lose a space at the start of a line.
_NORMALIZER = {
    "type": "Sequence",
    "normalizers": [
        {"type": "Prepend", "prepend": WORD_START},
        {"type": "Replace", "pattern": {"String": " "}, "content": WORD_START},
    ],
}
_DECODER = {
    "type": "Sequence",
    "decoders": [
        {"type": "Replace", "pattern": {"String": WORD_START}, "content": " "},
        {"type": "ByteFallback"},
        {"type": "Fuse"},
        {"type": "Strip", "content": " ", "start": 1, "stop": 0},
    ],
}


def tokenizer_json(model: Model, frame: Frame, later_ids: Mapping[str, int]) -> str:
    """Return the text of a `tokenizer.json` that puts the frame's tokens round each text.

    `later_ids` has any special tokens that a trained model added after the tokenizer's last id.
    """
    table = model.id_table
    special_ids = {token: table.ids[token] for token in table.special_tokens.values()}
    # The readers in JavaScript need every key, even one whose value is null.
    return as_json(
        {
            "version": "1.0",
            "truncation": None,
            "padding": None,
            "added_tokens": _added_tokens({**special_ids, **later_ids}),
            "normalizer": _NORMALIZER,
            "pre_tokenizer": _pre_tokenizer(model),
            "post_processor": post_processor(frame, {**table.ids, **later_ids}),
            "decoder": _DECODER,
            "model": {
                "type": "BPE",
                "dropout": None,
                "unk_token": table.special_tokens["unknown"],
                "continuing_subword_prefix": None,
                "end_of_word_suffix": None,
                "fuse_unk": False,
                "byte_fallback": True,
                # A part that has an id gets it with no merging. That is how a tag gets its id.
                "ignore_merges": bool(model.protected),
                "vocab": dict(table.rows),
                "merges": [f"{left} {right}" for left, right in model.merges.pairs],
            },
        }
    )


def _added_tokens(special_ids: Mapping[str, int]) -> list[dict[str, object]]:
    """List the special tokens. No tag is listed, as the text after it would get a ▁ of its own."""
    return [
        {
            "id": special_ids[token],
            "content": token,
            "single_word": False,
            "lstrip": False,
            "rstrip": False,
            "normalized": False,
            "special": True,
        }
        for token in sorted(special_ids, key=special_ids.__getitem__)
    ]


def _pre_tokenizer(model: Model) -> dict[str, object]:
    """Return the step that splits a line into words, and those at each tag."""
    words = _isolating(EXPORTED_WORD)
    if not model.protected:
        return words
    longest_first = sorted(model.protected, key=len, reverse=True)
    tags = _isolating("|".join(map(_escaped, longest_first)))
    return {"type": "Sequence", "pretokenizers": [words, tags, _isolating(_look_alikes(model))]}


def _isolating(pattern: str) -> dict[str, object]:
    """Return the step that makes each match of the pattern a part by itself."""
    return {"type": "Split", "pattern": {"Regex": pattern}, "behavior": "Isolated", "invert": False}


def _look_alikes(model: Model) -> str:
    """Return a pattern for the start of a part that spells a special token or a byte piece.

    Text such as `</s>` or `<0x41>` is a whole part if it follows a tag, so it would get that id.
    To prevent it, the part is cut before its first letter, where learning cuts too.
    """
    endings: dict[str, list[str]] = {}
    for token in [*model.id_table.special_tokens.values(), *BYTE_PIECES]:
        start, ending = _cut_in_two(token, model)
        endings.setdefault(start, []).append(_escaped(ending))
    return "|".join(f"^{_escaped(start)}(?=(?:{'|'.join(endings[start])})$)" for start in endings)


def _cut_in_two(token: str, model: Model) -> tuple[str, str]:
    """Cut `</s>` into `</` and `s>`. Refuse a tokenizer that could merge across that cut."""
    letter = re.search("(?<=.)[A-Za-z]", token)
    cut = letter.start() if letter else 1
    table = model.id_table
    across = {token[start:end] for start in range(cut) for end in range(cut + 1, len(token) + 1)}
    pieces = across & table.ids.keys() - {token, *model.protected}
    if pieces or not across:
        raise BpeError(
            f"{table.name}: tokenizers could not both keep the text {token!r} from that token's id "
            "and split it as we do; export this tokenizer for sentencepiece, or learn it anew"
        )
    return token[:cut], token[cut:]


def _escaped(string: str) -> str:
    """Return a pattern that matches the string. JavaScript refuses any needless backslash."""
    return re.sub(r"[\\^$.|?*+()\[\]{}]", r"\\\g<0>", string)
