"""Recognises files that are given as text and are not, so that a message can name the cause."""

import re

from subword_tools.errors import warn

_ADVICE = {
    rb"\xff\xfe(?!\0\0)|\xfe\xff": (
        "the file is UTF-16, which PowerShell's > writes; save it as UTF-8, as `destination` does, "
        "or for text name the `encoding='utf-16'`"
    ),
    rb"\x93NUMPY": "the file is a NumPy array, not text; load it in Python",
    # A protocol buffer that starts with its first piece, such as <unk>, and that piece's score.
    rb"(?s)\n.\n.[<\[][^\n]{1,20}[>\]]\x15": (
        "the file is a SentencePiece model, which only SentencePiece can apply"
    ),
}
_SAMPLE = 1024  # bytes; a tarball has its NULs in the header


def advice_for(start: bytes) -> str | None:
    """What to say of a file that is not UTF-8, if its first bytes show what it is."""
    return next((advice for pattern, advice in _ADVICE.items() if re.match(pattern, start)), None)


def warn_of_nuls(start: bytes, name: str) -> None:
    """NUL is valid UTF-8, and so is most UTF-16. Cyrillic in UTF-16 has one only for each space."""
    sample = start[:_SAMPLE]
    if sample.count(0) > max(len(sample) // 25, 3):
        warn(
            f"{name}: the text is full of NUL characters; if it is UTF-16, name its `encoding`, "
            "and if it is a tar archive, unpack it"
        )
