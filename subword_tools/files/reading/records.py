"""Refuses files of records, such as JSON Lines, where lines of plain text are wanted."""

from __future__ import annotations

import os

from subword_tools.errors import BpeError
from subword_tools.files.compression import without_compression
from subword_tools.files.reading.inputs import name_of, visible_files

# Corpora are often named by language, as in `train.sg`, so only a whole ending counts.
_FORMATS = {
    ".csv": "CSV",
    ".json": "JSON",
    ".jsonl": "JSON Lines",
    ".ndjson": "JSON Lines",
    ".parquet": "Parquet",
    ".sgm": "SGML",
    ".sgml": "SGML",
    ".tmx": "TMX",
    ".xlf": "XLIFF",
    ".xliff": "XLIFF",
    ".xml": "XML",
}


def refuse_records(source: object) -> None:
    """Raise an error if the ending of a file's name shows that it holds records.

    Their markup and escapes would be taken for words. Nothing is read or used up, so paths that
    come from an iterator are not checked.
    """
    for name in map(name_of, visible_files(source)):
        ending = os.path.splitext(without_compression(name))[1]
        if kind := _FORMATS.get(ending.lower()):
            raise BpeError(
                f"{name}: a {ending} file is {kind}, not plain text; extract its sentences, one on "
                "each line, or rename the file if that is what it holds"
            )
