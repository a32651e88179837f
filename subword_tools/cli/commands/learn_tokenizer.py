"""The command `learn-tokenizer`, which learns merges and ids together, into one file."""

import os
from functools import partial
from operator import itemgetter
from typing import Any

import click

import subword_tools
from subword_tools.cli.messages import say
from subword_tools.cli.options.inputs_to_count import count_files, dict_input_option
from subword_tools.cli.options.model_files import protect_option
from subword_tools.cli.options.texts import (
    Reading,
    input_option,
    output_option,
    reading_options,
    scheduler_option,
)
from subword_tools.cli.options.what_to_learn import reporting_merges, verbose_option
from subword_tools.cli.parser import command, option, text, was_given
from subword_tools.cli.streams import optional_source, source, write_together
from subword_tools.files.reading.other_kinds import refuse_records
from subword_tools.learning.parity import check_one_each
from subword_tools.learning.tokenizer_learning import DEFAULT_SIZE
from subword_tools.model.formats.tokenizer_file import tokenizer_bytes
from subword_tools.model.formats.toolkit_vocabularies import VOCABULARY_FORMATS


@command
@input_option
@output_option
@option(
    "--size",
    type=int,
    show_default=str(DEFAULT_SIZE),
    metavar="N",
    help="The number of ids, with everything counted.",
)
@option(
    "--toolkit",
    type=click.Choice(list(VOCABULARY_FORMATS)),
    show_default="fairseq",
    help="Whose special tokens get the first ids.",
)
@protect_option(rare=False)
@option(
    "--temperature",
    type=float,
    default=1.0,
    metavar="T",
    help="Above 1, give the smaller inputs more weight.",
)
@option(
    "--parity",
    multiple=True,
    metavar="FILE...",
    help="Translations of one text, one for each input. Weigh the inputs so that they cost alike.",
)
@option(
    "--separator",
    type=text,
    metavar="TEXT",
    help="Mark each cut, as `@@` does, in place of each word's start. No other library runs that.",
)
@option(
    "--fold-case",
    is_flag=True,
    help="Write words in lower case, after a piece that restores them. It implies a separator.",
)
@option("--split-digits", is_flag=True, help="Never merge a digit.")
@option(
    "--continue-from",
    metavar="FILE",
    help="Extend this tokenizer to --size. Its settings stay, and so does every id.",
)
@verbose_option
@dict_input_option
@scheduler_option
@reading_options
def learn_tokenizer(
    input: tuple[str, ...],
    output: str,
    size: int | None,
    toolkit: str | None,
    protect: str | None,
    temperature: float,
    parity: tuple[str, ...],
    separator: str | None,
    fold_case: bool,
    split_digits: bool,
    continue_from: str | None,
    verbose: bool,
    reading: Reading,
) -> None:
    """Learn a model's whole tokenizer from raw text, into one file.

    \b
    Example:
      subword-tools learn-tokenizer -i train.en train.de --size 32000 -o model.json
    """
    if parity:
        check_one_each(len(parity), len(input))
    if continue_from and protect and not was_given("input") and os.isatty(0):
        input = ()  # only tags are added, and nobody means to type a text
    for path in input:
        refuse_records(path)
    with write_together(output) as (write,):
        with reporting_merges(None, verbose) as on_merge:
            encoder = subword_tools.learn_tokenizer(
                partial(count_files, input, reading),
                size,
                toolkit=toolkit,
                protect=optional_source(protect),
                temperature=temperature,
                parity=[source(path) for path in parity] or None,
                separator=separator,
                fold_case=fold_case,
                split_digits=split_digits,
                continue_from=optional_source(continue_from),
                workers=reading.num_workers,
                on_merge=on_merge,
            )
        write(tokenizer_bytes(encoder.core.model))
    if parity:
        say(_how_far_apart(encoder.core.model.made["parity"]))


def _how_far_apart(translations: list[dict[str, Any]]) -> str:
    """Return the sentence that compares the longest of the translations with the shortest."""
    shortest, *_, longest = sorted(translations, key=itemgetter("ids"))
    return (
        f"parity: {longest['name']} takes {longest['ids'] / shortest['ids']:.2f} times the ids of "
        f"{shortest['name']}; no two languages are further apart"
    )
