"""Refuses files of records, such as JSON Lines, where lines of plain text are wanted."""

from __future__ import annotations

import os

from subword_tools.errors import BpeError
from subword_tools.files.compression import without_compression
from subword_tools.files.reading.inputs import Input, is_file, name_of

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

    Their markup and escapes would be taken for words. Nothing is read or used up, so shards are
    checked only if they are in a list or a tuple.
    """
    given = source.source if isinstance(source, Input) else source
    if is_file(given):
        _refuse_name(name_of(given))
    elif isinstance(given, list | tuple) and given and isinstance(given[0], os.PathLike):
        for shard in given:
            _refuse_name(name_of(shard))


def _refuse_name(name: str) -> None:
    ending = os.path.splitext(without_compression(name))[1]
    if kind := _FORMATS.get(ending.lower()):
        raise BpeError(
            f"{name}: a {ending} file is {kind}, not plain text; extract its sentences, one on "
            "each line, or rename the file if that is what it holds"
        )
