"""The commands `apply-bpe`, which splits words into pieces, and `remove-bpe`, which joins them."""

from functools import partial
from typing import Any

from subword_tools import remove_bpe_file
from subword_tools.cli.options.model_files import (
    dropout_options,
    given_separator,
    load_segmenter,
    model_to_restore_with,
    refuse_idle_seed,
    segmenting_options,
    separator_option,
)
from subword_tools.cli.options.rewriting import Files, rewriting_options
from subword_tools.cli.parser import command, option


@command
@rewriting_options
@segmenting_options(required=True, inherited=True)
@option(
    "--byte-fallback",
    is_flag=True,
    rare=True,
    help="Write a character that --vocabulary lacks as pieces such as <0xE5>.",
)
@dropout_options
def apply_bpe(files: Files, dropout: float, seed: int | None, **segmenting: Any) -> None:
    """Split words into pieces. Each line in is one line out.

    \b
    Example:
      apply-bpe -c codes < in.txt > in.bpe
    """
    refuse_idle_seed()
    segmenter = load_segmenter(**segmenting)
    files.rewrite(partial(segmenter.segment_file, dropout=dropout, seed=seed), "segmenting")


@command
@rewriting_options
@option(
    "-c",
    "--codes",
    metavar="FILE",
    help="Restore as this tokenizer file, or these codes, need.",
)
@option("--raw", is_flag=True, help="Restore raw text. This needs no codes.")
@separator_option("-s")
@option(
    "--byte-fallback",
    is_flag=True,
    rare=True,
    help="Turn pieces such as <0xE5> back into characters.",
)
def remove_bpe(
    files: Files, codes: str | None, raw: bool, separator: str, byte_fallback: bool
) -> None:
    """Join pieces back into words.

    \b
    Example:
      remove-bpe < translation.bpe > translation.txt
    """
    job = partial(
        remove_bpe_file,
        codes=None if codes is None else model_to_restore_with(codes),
        separator=given_separator(separator),
        byte_fallback=byte_fallback,
        raw=raw,
    )
    files.rewrite(job, "joining")
