"""Works out the settings of a folder for transformers, which its `tokenizer_config.json` holds."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from subword_tools.errors import BpeError
from subword_tools.model.id_table import IdTable
from subword_tools.model.model import Model
from subword_tools.toolkits.frames import ROLE_NAMES, frame_of_pattern
from subword_tools.toolkits.huggingface_portable import tokenizer_json


def merged_config(
    path: Path, table: IdTable, class_name: str, auto_map: dict[str, Any]
) -> dict[str, Any]:
    """Return any settings that the file has, with the name of a class and where to find it."""
    try:
        config: dict[str, Any] = json.loads(path.read_bytes()) if path.exists() else {}
        # Without this entry, transformers looks for added tokens in the folder's other files.
        added = config.setdefault("added_tokens_decoder", {})
        stated = {token["content"]: int(number) for number, token in added.items()}
    except (ValueError, TypeError, AttributeError, KeyError):
        raise BpeError(
            f"{path}: this is no configuration of transformers; mend it, or name another folder"
        ) from None
    _refuse_other_tokens(path, config, stated, table)
    classes = config.get("auto_map")
    config["auto_map"] = classes | auto_map if isinstance(classes, dict) else auto_map
    config["tokenizer_class"] = class_name
    return config


def _refuse_other_tokens(
    path: Path, config: dict[str, Any], stated: dict[str, int], table: IdTable
) -> None:
    """Refuse settings that give a token another id than the table does, or name one with no id."""
    wrong = [
        token
        for token, number in stated.items()
        if table.pieces.get(number) != token and (number < table.size or token in table.ids)
    ]
    known = {*stated, *table.pieces.values()}
    wrong += [token for token in _named_tokens(config).values() if token not in known]
    if wrong:
        raise BpeError(
            f"{path}: these settings are another tokenizer's, as {table.name} lacks {wrong[0]} or "
            "gives it another id; remove that token from them, or name another folder"
        )


def _named_tokens(config: dict[str, Any]) -> dict[str, str]:
    """Return the special tokens that the settings name: `{"eos_token": "</s>"}`."""
    tokens = {}
    for name, value in config.items():
        token = value.get("content") if isinstance(value, dict) else value
        if name.endswith("_token") and isinstance(token, str):
            tokens[name] = token
    return tokens


def for_their_class(model: Model, config: dict[str, Any], path: Path) -> tuple[dict[str, Any], str]:
    """Return the settings and the `tokenizer.json` that make transformers' class act as ours does.

    `model` is a portable tokenizer, and `config` has the settings for our class, from `path`.
    """
    table = model.id_table
    defaults: dict[str, Any] = {
        "model_input_names": ["input_ids", "attention_mask"],
        "split_special_tokens": True,  # text that spells one stays text
    }
    for role, token in table.special_tokens.items():
        defaults[ROLE_NAMES[role]] = token
    config = defaults | config
    config.setdefault("pad_token", config.get("eos_token"))  # as Marian pads
    config["tokenizer_class"] = "PreTrainedTokenizerFast"
    config["clean_up_tokenization_spaces"] = False
    if isinstance(config.get("extra_special_tokens"), list):  # transformers 4 cannot read it
        config["additional_special_tokens"] = config.pop("extra_special_tokens")

    added = _only_special(config["added_tokens_decoder"], table)
    config["added_tokens_decoder"] = added
    later_ids = _later_ids(added, table, path)
    frame = frame_of_pattern(config.get("special_tokens_pattern", "eos"), _named_tokens(config))
    return config, tokenizer_json(model, frame, later_ids)


def _only_special(added: dict[str, Any], table: IdTable) -> dict[str, Any]:
    """Return the added tokens, each as a special one, as their class cuts text at any other.

    One that is not special is left out if the table has it, since it keeps its id anyway.
    """
    return {
        number: token | {"special": True, "normalized": False}
        for number, token in added.items()
        if token.get("special") or token["content"] not in table.ids
    }


def _later_ids(added: dict[str, Any], table: IdTable, path: Path) -> dict[str, int]:
    """Return the ids of the added tokens that the table lacks. Their class would close any gap."""
    ids = {
        token["content"]: int(number)
        for number, token in added.items()
        if int(number) >= table.size
    }
    if sorted(ids.values()) != list(range(table.size, table.size + len(ids))):
        raise BpeError(
            f"{path}: the ids of its added tokens do not follow those of {table.name} without a "
            "gap; remove those tokens, or name another folder"
        )
    return ids
