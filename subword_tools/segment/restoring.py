"""The public calls that join pieces back into text: `lo@@ w` becomes `low`."""

from collections.abc import Iterable
from dataclasses import replace

from subword_tools.files.driver import Rewrite, rewrite_file
from subword_tools.files.reading.blocks import Block, keeping_last_line
from subword_tools.files.reading.inputs import Source, as_input
from subword_tools.files.reading.word_regex import word_selector
from subword_tools.files.writing.outputs import Destination
from subword_tools.files.writing.overwriting import Needed, needed_files
from subword_tools.model.assembling import CodesOrTokenizer, model_of, or_no_merges
from subword_tools.segment.other_spellings import (
    refuse_in_one_text,
    refuse_other_spellings,
    refuse_spelled_bytes,
)
from subword_tools.spelling import Spelling


def remove_bpe(
    text: str,
    *,
    codes: CodesOrTokenizer | None = None,
    separator: str | None = None,
    byte_fallback: bool = False,
    raw: bool = False,
) -> str:
    """Join the pieces of each word: `lo@@ w` -> `low`. With `raw`, undo all that raw mode did.

    The `codes`, or a tokenizer file in their place, tell how the pieces were written.
    """
    spelling = spelling_of_pieces(codes, separator, byte_fallback, raw)
    restored = restore_text(text, spelling)
    check = refuse_in_one_text if codes is None else refuse_spelled_bytes
    check(Block(text.encode(), "<text>", 1), spelling)
    return restored


def remove_bpe_file(
    source: Source,
    destination: Destination,
    *,
    codes: CodesOrTokenizer | None = None,
    separator: str | None = None,
    byte_fallback: bool = False,
    raw: bool = False,
    workers: int | None = None,
) -> None:
    """Join the pieces of a whole source as `remove_bpe` does, in bounded memory."""
    spelling = spelling_of_pieces(codes, separator, byte_fallback, raw)
    check = refuse_other_spellings if codes is None else refuse_spelled_bytes

    def restore(block: Block) -> bytes:
        check(block, spelling)
        text = spelling.restore(block.data, block.name)
        # A last line of only case pieces or separators restores to nothing, and must not vanish.
        return keeping_last_line(block.data, text) if spelling.is_exact else text

    rewrite_into_text(source, destination, restore, workers, needed_files(codes, "the codes"))


def rewrite_into_text(
    source: Source,
    destination: Destination,
    restore: Rewrite,
    workers: int | None,
    needed: Iterable[Needed] = (),
) -> None:
    """Turn a file of pieces or ids back into text, by calling `restore` on each block of lines.

    Such a file has no words until it is restored, so any `word_regex` applies to the result.
    """
    select_words = word_selector(source)
    if select_words is None:
        rewrite_file(source, destination, restore, workers, needed=needed)
        return

    def restore_and_select(block: Block) -> bytes:
        return select_words(restore(block))

    whole = replace(as_input(source), word_regex=None)
    rewrite_file(whole, destination, restore_and_select, workers, needed=needed, runs_patterns=True)


def spelling_of_pieces(
    codes: CodesOrTokenizer | None, separator: str | None, byte_fallback: bool, raw: bool
) -> Spelling:
    """Work out how some pieces were written, from the codes and options of `remove_bpe`."""
    codes = or_no_merges(codes)
    spelling = model_of(codes, separator=separator, byte_fallback=byte_fallback, raw=raw).spelling
    spelling.refuse_unless_restorable()
    return spelling


def restore_text(pieces: str, spelling: Spelling) -> str:
    """Join a string of pieces back into text: `lo@@ w` -> `low`."""
    if not isinstance(pieces, str):
        raise TypeError(f"the text must be str, not {type(pieces).__name__}")
    return spelling.restore(pieces.encode(), "<text>").decode()
