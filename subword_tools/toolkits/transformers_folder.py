"""Writes the folder that `AutoTokenizer` of transformers loads. This needs no transformers.

Every folder holds the tokenizer file, and names our class as its remote code. That of a portable
tokenizer also holds a `tokenizer.json`, which transformers runs by itself unless it is told to
trust remote code.
"""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Any

from subword_tools.errors import BpeError
from subword_tools.files.writing.outputs import open_outputs
from subword_tools.model.formats.foreign_files import is_portable_export
from subword_tools.model.formats.tokenizer_file import tokenizer_bytes
from subword_tools.model.model import Model
from subword_tools.toolkits.transformers_config import for_their_class, merged_config

TOKENIZER_FILE = "subword_tools_tokenizer.json"
_THEIR_FILE = "tokenizer.json"  # in the format of Hugging Face
_CONFIG_FILE = "tokenizer_config.json"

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
    """Write the tokenizer, a module that imports its class, and the settings. Return the folder.

    The files appear together, and none may replace the tokenizer's own file. Other files and
    settings are left alone, so the folder may be a model's.
    """
    folder = Path(folder)
    if folder.exists() and not folder.is_dir():
        raise BpeError(f"{folder}: a folder is needed here; move this file, or name another folder")
    their_path = folder / _THEIR_FILE
    config_path = folder / _CONFIG_FILE
    config = merged_config(config_path, tokenizer.id_table, _CLASS, AUTO_MAP)
    files = {
        folder / TOKENIZER_FILE: tokenizer_bytes(tokenizer),
        folder / MODULE_FILE: MODULE_TEXT.encode(),
        config_path: _as_bytes(config),
    }
    if tokenizer.spelling.is_portable:
        files |= _files_for_their_class(tokenizer, config, config_path, their_path)
    if their_path.exists() and not _is_our_export(their_path):
        raise BpeError(
            f"{their_path}: transformers loads this file as the folder's tokenizer, and no export "
            "of a portable tokenizer wrote it; move it, or name another folder"
        )
    folder.mkdir(parents=True, exist_ok=True)
    _write(files, tokenizer)
    if their_path not in files:
        their_path.unlink(missing_ok=True)
    return str(folder)


def complete_saved_folder(tokenizer: Model, folder: str, prefix: str) -> list[str]:
    """Make what our class has saved load as an export does. Return the paths of any more files.

    `prefix` starts the name of each file.
    """
    their_path = Path(folder, prefix + _THEIR_FILE)
    if not tokenizer.spelling.is_portable:
        if their_path.exists() and _is_our_export(their_path):
            their_path.unlink()
        return []
    config_path = Path(folder, prefix + _CONFIG_FILE)
    config = json.loads(config_path.read_bytes())
    _write(_files_for_their_class(tokenizer, config, config_path, their_path), tokenizer)
    return [str(their_path)]


def _files_for_their_class(
    tokenizer: Model, config: dict[str, Any], config_path: Path, their_path: Path
) -> dict[Path, bytes]:
    """Return the two files with which transformers' own class gives the ids that ours does."""
    config, their_text = for_their_class(tokenizer, config, config_path)
    return {config_path: _as_bytes(config), their_path: their_text.encode()}


def _is_our_export(path: Path) -> bool:
    """Tell whether an earlier export wrote the file, which must not outlive its tokenizer."""
    return is_portable_export(path.read_bytes())


def _as_bytes(config: dict[str, Any]) -> bytes:
    return (json.dumps(config, indent=2) + "\n").encode()


def _write(files: dict[Path, bytes], tokenizer: Model) -> None:
    with open_outputs(list(files), tokenizer.made_from) as writers:
        for write, content in zip(writers, files.values(), strict=True):
            write(content)
