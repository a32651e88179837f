"""Undoing segmentation."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from subword_tools.engine import kernels
from subword_tools.errors import ArgumentError
from subword_tools.files.blocks import Block, keeping_last_line
from subword_tools.files.driver import Rewritten, rewrite_file
from subword_tools.files.inputs import Source, as_input, name_of
from subword_tools.files.outputs import Destination
from subword_tools.files.word_regex import word_regex_of
from subword_tools.segment.byte_fallback import join_pieces
from subword_tools.segment.raw_text import check_raw_separator, looks_raw, restore_raw
from subword_tools.segment.separators import encode_separator


def remove_bpe(
    text: str, *, separator: str = "@@", byte_fallback: bool = False, raw: bool = False
) -> str:
    """Join the pieces of each word: `lo@@ w` -> `low`. With `raw`, undo all that raw mode did."""
    if not isinstance(text, str):
        raise TypeError(f"the text must be str, not {type(text).__name__}")
    return restorer(separator, byte_fallback, raw, "<text>")(text.encode()).decode()


def remove_bpe_file(
    source: Source,
    destination: Destination,
    *,
    separator: str = "@@",
    byte_fallback: bool = False,
    raw: bool = False,
    workers: int | None = None,
) -> None:
    """As `remove_bpe`, for a whole source, in bounded memory."""
    join = restorer(separator, byte_fallback, raw, name_of(source))
    # Words are whole only once their pieces are joined, so a word regex has to come last.
    pattern = word_regex_of(source)
    select = pattern.text_rewriter() if pattern else bytes

    def rewrite(block: Block) -> Rewritten:
        text = select(join(block.data))
        if raw:  # a line of case pieces or separators restores to nothing
            return Rewritten(keeping_last_line(block.data, text))
        if block.line == 1 and looks_raw(block.data, separator.encode()):
            advice = "these look like the pieces of raw text; to restore them, use `raw`"
            return Rewritten(text, f"{block.name}: {advice}")
        return Rewritten(text)

    whole_words = replace(as_input(source), word_regex=None)
    rewrite_file(whole_words, destination, rewrite, workers, runs_patterns=bool(pattern))


def restore_plain(text: bytes, separator: bytes, byte_fallback: bool, name: str) -> bytes:
    if byte_fallback:
        return join_pieces(text, separator, name)
    return kernels.remove_separators(text, separator)


def restorer(separator: str, byte_fallback: bool, raw: bool, name: str) -> Callable[[bytes], bytes]:
    if not separator:
        raise ArgumentError(
            "the separator cannot be empty: nothing would show where words were cut"
        )
    encoded = encode_separator(separator, byte_fallback)
    if raw:
        check_raw_separator(separator)
    restore = restore_raw if raw else restore_plain
    return lambda text: restore(text, encoded, byte_fallback, name)
