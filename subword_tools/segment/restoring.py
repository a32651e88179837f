"""Undoing segmentation."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from subword_tools.engine import kernels
from subword_tools.errors import ArgumentError
from subword_tools.files.driver import Rewritten, rewrite_file
from subword_tools.files.inputs import Source, as_input, name_of
from subword_tools.files.outputs import Destination
from subword_tools.files.word_regex import word_regex_of
from subword_tools.segment.byte_fallback import join_pieces
from subword_tools.segment.separators import encode_separator


def remove_bpe(text: str, *, separator: str = "@@", byte_fallback: bool = False) -> str:
    """Join the pieces of each word: `lo@@ w` -> `low`."""
    if not isinstance(text, str):
        raise TypeError(f"the text must be str, not {type(text).__name__}")
    return _restorer(separator, byte_fallback, "<text>")(text.encode()).decode()


def remove_bpe_file(
    source: Source,
    destination: Destination,
    *,
    separator: str = "@@",
    byte_fallback: bool = False,
    workers: int | None = None,
) -> None:
    """As `remove_bpe`, for a whole source, in bounded memory."""
    join = _restorer(separator, byte_fallback, name_of(source))
    # Words are whole only once their pieces are joined, so a word regex has to come last.
    pattern = word_regex_of(source)
    select = pattern.text_rewriter() if pattern else bytes
    rewrite_file(
        replace(as_input(source), word_regex=None),
        destination,
        lambda block: Rewritten(select(join(block.data))),
        workers,
        runs_patterns=bool(pattern),
    )


def restore(text: bytes, separator: bytes, byte_fallback: bool, name: str) -> bytes:
    if byte_fallback:
        return join_pieces(text, separator, name)
    return kernels.remove_separators(text, separator)


def _restorer(separator: str, byte_fallback: bool, name: str) -> Callable[[bytes], bytes]:
    if not separator:
        raise ArgumentError(
            "the separator cannot be empty: nothing would show where words were cut"
        )
    encoded = encode_separator(separator, byte_fallback)
    return lambda text: restore(text, encoded, byte_fallback, name)
