"""Reads a file that holds either codes or a whole tokenizer, as the option `--codes` may name."""

from dataclasses import replace

from subword_tools.errors import BpeError
from subword_tools.files.reading.blocks import read_list
from subword_tools.files.reading.inputs import Source, name_of
from subword_tools.files.writing.overwriting import needed_files
from subword_tools.forks import importing
from subword_tools.model.formats.codes_formats import check_size, is_tokenizer, parse_codes
from subword_tools.model.formats.foreign_files import is_portable_export
from subword_tools.model.model import Model


def read_model(source: Source, version: str | None = None) -> Model:
    """Read a tokenizer file, or codes as we or another tool wrote them.

    `version` overrides the one that codes show.
    """
    name = name_of(source)
    data = _read_whole(source)
    if is_tokenizer(data):
        with importing():  # slow, and plain codes need none of it
            from subword_tools.model.formats.tokenizer_file import parse_tokenizer
        return replace(parse_tokenizer(data, name), made_from=needed_files(source, "the tokenizer"))
    if is_portable_export(data):
        raise BpeError(
            f"{name}: this is an export for Hugging Face; give the tokenizer file itself, which "
            "learn-tokenizer wrote"
        )
    merges = parse_codes(data, name, version)
    return Model(merges, merges.mode.spelling(), made_from=needed_files(source, "the codes"))


def read_tokenizer(source: Source) -> Model:
    """Read a tokenizer file, and refuse codes."""
    model = read_model(source)
    if model.table is None:
        raise BpeError(
            f"{name_of(source)}: these are codes, which have no ids; give a file that "
            "learn-tokenizer wrote, or pack the codes with their ids by exporting a tokenizer"
        )
    return model


def _read_whole(source: Source) -> bytes:
    """Return the content of a codes or tokenizer file, and stop at once if it is too large."""
    parts = []
    size = 0
    for block in read_list(source):
        parts.append(block.data)
        size += len(block.data)
        check_size(size, block.name)
    return b"".join(parts)
