"""Writes the folder that `AutoTokenizer` of transformers loads. This needs no transformers."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Any

from subword_tools.errors import BpeError
from subword_tools.files.writing.outputs import open_outputs
from subword_tools.model.formats.tokenizer_file import tokenizer_bytes
from subword_tools.model.id_table import IdTable
from subword_tools.model.model import Model

# Not `tokenizer.json`, which transformers would take for a file in its own format.
TOKENIZER_FILE = "subword_tools_tokenizer.json"

_CLASS = "SubwordToolsTokenizer"
_MODULE = "tokenization_subword_tools"
MODULE_FILE = f"{_MODULE}.py"
MODULE_TEXT = f'''\
"""Lets AutoTokenizer find the class. It needs `pip install subword-tools`."""

from subword_tools.compat.transformers import {_CLASS}
'''
# Where `AutoTokenizer` finds the class. The second place is for one that is built on `tokenizers`.
AUTO_MAP = {"AutoTokenizer": [f"{_MODULE}.{_CLASS}", None]}


def write_transformers_folder(tokenizer: Model, folder: str | os.PathLike[str]) -> str:
    """Write the tokenizer, a module that imports its class, and the settings that name the class.

    The three files appear together, and none may replace the tokenizer's own file. Other files and
    settings are left alone, so the folder may be a model's. Return its path.
    """
    folder = Path(folder)
    if folder.exists() and not folder.is_dir():
        raise BpeError(f"{folder}: a folder is needed here; move this file, or name another folder")
    config_path = folder / "tokenizer_config.json"
    config = json.dumps(_config(config_path, tokenizer.id_table), indent=2) + "\n"
    files = {
        folder / TOKENIZER_FILE: tokenizer_bytes(tokenizer),
        folder / MODULE_FILE: MODULE_TEXT.encode(),
        config_path: config.encode(),
    }
    folder.mkdir(parents=True, exist_ok=True)
    with open_outputs(list(files), tokenizer.made_from) as writers:
        for write, content in zip(writers, files.values(), strict=True):
            write(content)
    return str(folder)


def _config(path: Path, table: IdTable) -> dict[str, Any]:
    """Return the content for `tokenizer_config.json`: any old settings, and our class's name."""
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
    config["auto_map"] = classes | AUTO_MAP if isinstance(classes, dict) else AUTO_MAP
    config["tokenizer_class"] = _CLASS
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
    named = [value for name, value in config.items() if name.endswith("_token")]
    tokens = [each.get("content") if isinstance(each, dict) else each for each in named]
    known = {*stated, *table.pieces.values()}
    wrong += [token for token in tokens if isinstance(token, str) and token not in known]
    if wrong:
        raise BpeError(
            f"{path}: these settings are another tokenizer's, as {table.name} lacks {wrong[0]} or "
            "gives it another id; remove that token from them, or name another folder"
        )
