"""The public calls that join pieces back into text, by calling `Spelling.restore`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace

from subword_tools.files.driver import Rewrite, Rewritten, rewrite_file
from subword_tools.files.reading.blocks import Block
from subword_tools.files.reading.inputs import Source, as_input
from subword_tools.files.reading.word_regex import word_regex_of
from subword_tools.files.writing.outputs import Destination
from subword_tools.files.writing.overwriting import Needed
from subword_tools.model.merges import Mode
from subword_tools.segment.other_spellings import (
    refuse_in_one_text,
    refuse_other_spellings,
    refuse_spelled_bytes,
)
from subword_tools.spelling import Spelling, spelling_for
from subword_tools.spelling.base import check_separator_is_visible


def remove_bpe(
    text: str, *, separator: str = "@@", byte_fallback: bool = False, raw: bool = False
) -> str:
    """Join the pieces of each word: `lo@@ w` -> `low`. With `raw`, undo all that raw mode did."""
    spelling = spelling_of_pieces(Mode.of(raw), separator, byte_fallback)
    restored = restore_text(text, spelling)
    refuse_in_one_text(Block(text.encode(), "<text>", 1), spelling)
    return restored


def remove_bpe_file(
    source: Source,
    destination: Destination,
    *,
    separator: str = "@@",
    byte_fallback: bool = False,
    raw: bool = False,
    workers: int | None = None,
) -> None:
    """Join the pieces of a whole source as `remove_bpe` does, in bounded memory."""
    spelling = spelling_of_pieces(Mode.of(raw), separator, byte_fallback)
    _restore_file(spelling, refuse_other_spellings, source, destination, workers)


def restore_file(
    spelling: Spelling, source: Source, destination: Destination, workers: int | None = None
) -> None:
    """Write the text that a source of pieces spells, in a spelling that their codes record."""
    _restore_file(spelling, refuse_spelled_bytes, source, destination, workers)


def _restore_file(
    spelling: Spelling,
    check: Callable[[Block, Spelling], None],
    source: Source,
    destination: Destination,
    workers: int | None,
) -> None:
    def restore(block: Block) -> Rewritten:
        check(block, spelling)
        return Rewritten(spelling.restore_block(block.data, block.name))

    rewrite_into_text(source, destination, restore, workers)


def rewrite_into_text(
    source: Source,
    destination: Destination,
    restore: Rewrite,
    workers: int | None,
    needed: Iterable[Needed] = (),
) -> None:
    """Write the text that `restore` makes of a source of pieces or ids.

    Such a source has no words until it is restored, so its word regex applies to the result.
    """
    word_regex = word_regex_of(source)
    if word_regex is None:
        rewrite_file(source, destination, restore, workers, needed=needed)
        return
    select_words = word_regex.text_rewriter()

    def restore_and_select(block: Block) -> Rewritten:
        text, warning = restore(block)
        return Rewritten(select_words(text), warning)

    whole = replace(as_input(source), word_regex=None)
    rewrite_file(whole, destination, restore_and_select, workers, needed=needed, runs_patterns=True)


def spelling_of_pieces(mode: Mode, separator: str, byte_fallback: bool = False) -> Spelling:
    """Build the spelling in which to read pieces. Reading needs a separator that is not empty."""
    check_separator_is_visible(separator)
    return spelling_for(mode, separator, byte_fallback)


def restore_text(pieces: str, spelling: Spelling) -> str:
    """Restore a caller's string of pieces."""
    if not isinstance(pieces, str):
        raise TypeError(f"the text must be str, not {type(pieces).__name__}")
    return spelling.restore(pieces.encode(), "<text>").decode()
