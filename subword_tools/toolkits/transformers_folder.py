"""Writes the folder that `AutoTokenizer` of transformers loads. This needs no transformers."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from subword_tools.errors import BpeError
from subword_tools.files.outputs import open_outputs
from subword_tools.files.overwriting import Needed

if TYPE_CHECKING:
    from subword_tools.model.tokenizer_file import TokenizerFile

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

_CONFIG = {
    "tokenizer_class": _CLASS,
    "auto_map": AUTO_MAP,
    # Without this entry, transformers looks for added tokens in the folder's other files.
    "added_tokens_decoder": {},
}


def write_transformers_folder(
    tokenizer: TokenizerFile, folder: str | os.PathLike[str], needed: Iterable[Needed]
) -> None:
    """Write the tokenizer, a module that imports its class, and the settings that name the class.

    The three files appear together, and none may replace a `needed` file. Others are left alone, so
    the folder may be a model's.
    """
    folder = Path(folder)
    if folder.exists() and not folder.is_dir():
        raise BpeError(f"{folder}: a folder is needed here; move this file, or name another folder")
    config = json.dumps(_CONFIG, indent=2) + "\n"
    files = {
        folder / TOKENIZER_FILE: bytes(tokenizer),
        folder / MODULE_FILE: MODULE_TEXT.encode(),
        folder / "tokenizer_config.json": config.encode(),
    }
    folder.mkdir(parents=True, exist_ok=True)
    with open_outputs(list(files), needed) as writers:
        for write, content in zip(writers, files.values(), strict=True):
            write(content)
