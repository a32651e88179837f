"""Recognises, by its name or its first bytes, a file that is not plain UTF-8 text."""

import os
import re

from subword_tools.errors import BpeError
from subword_tools.files.compression import without_compression
from subword_tools.files.reading.inputs import name_of, visible_files

SAMPLE = 1024  # bytes by which a file is judged

# What to say of a file that is not UTF-8, by a pattern for its first bytes.
_ADVICE = {
    rb"\xff\xfe(?!\0\0)|\xfe\xff": (
        "the file is UTF-16, which PowerShell's > writes; save it as UTF-8, as `destination` does, "
        "or for text name the `encoding='utf-16'`"
    ),
    rb"\x93NUMPY": "the file is a NumPy array, not text; load it in Python",
    rb"PAR1": "the file is Parquet, not text; write its sentences one a line",
    rb"PK\x03\x04": "the file is a zip archive, not text; unpack it",
    # A protocol buffer that starts with its first piece, such as <unk>, and that piece's score.
    rb"(?s)\n.\n.[<\[][^\n]{1,20}[>\]]\x15": (
        "the file is a SentencePiece model, which only SentencePiece can apply; if `subword-tools "
        "export` wrote it, give the tokenizer file itself"
    ),
}
# The first line of the small text that Git LFS leaves in place of a file that it has not fetched.
_LFS_POINTER = rb"version https://git-lfs\.github\.com/spec/v1\r?\n"
_TAR_HEADER = rb"(?s).{257}ustar(?:\x0000|  \0)"
# Corpora are often named by language, as in `train.sg`, so only a whole ending counts.
_RECORD_FORMATS = {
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
    """Raise an error if the ending of a file's name shows a format such as CSV, JSON or XML.

    Its markup and escapes would be taken for words. Nothing is read or used up, so paths that
    come from an iterator are not checked.
    """
    for name in map(name_of, visible_files(source)):
        ending = os.path.splitext(without_compression(name))[1]
        if kind := _RECORD_FORMATS.get(ending.lower()):
            raise BpeError(
                f"{name}: a {ending} file is {kind}, not plain text; extract its sentences, one on "
                "each line, or rename the file if that is what it holds"
            )


def advice_for(start: bytes) -> str | None:
    """Return what to say of a file that is not UTF-8, if its first bytes show what it is."""
    for pattern, advice in _ADVICE.items():
        if re.match(pattern, start):
            return advice
    return None


def refuse_lfs_pointer(start: bytes, name: str) -> None:
    """Raise an error if a file that starts with these bytes is only a Git LFS pointer."""
    if start.startswith(b"version ") and re.match(_LFS_POINTER, start):
        raise BpeError(f"{name}: this is a Git LFS pointer; fetch the file with `git lfs pull`")


def refuse_other_kinds(start: bytes, name: str) -> None:
    """Refuse a Git LFS pointer, a tar archive or UTF-16 text, any of which can pass for UTF-8."""
    refuse_lfs_pointer(start, name)
    if 0 not in start:  # both of the others hold NULs
        return
    if re.match(_TAR_HEADER, start):
        raise BpeError(f"{name}: this is a tar archive; unpack it, and give the files inside")
    for byte_order, high_bytes in ("le", start[1::2]), ("be", start[0::2]):
        if _is_utf16(start, high_bytes, byte_order):
            raise BpeError(
                f"{name}: this is UTF-16, or UTF-32; save it as UTF-8, or for text name its "
                f"encoding, such as `encoding='utf-16-{byte_order}'`"
            )


def _is_utf16(start: bytes, high_bytes: bytes, byte_order: str) -> bool:
    """Tell whether the bytes are UTF-16 with no byte-order mark.

    Only alphabets from the start of Unicode can pass for UTF-8. In those, the high byte of nearly
    every character is a control character.
    """
    if start.startswith((b"\xff\xfe", b"\xfe\xff")):  # it has a mark, and `_ADVICE` says more
        return False
    controls = sum(byte < 0x20 for byte in high_bytes)
    # The sample may stop at an LF, before the NUL that completes it.
    text = (start + b"\0").decode(f"utf-16-{byte_order}", errors="ignore")
    has_gap = " " in text or "\n" in text
    return has_gap and controls >= max(0.8 * len(high_bytes), 4)
