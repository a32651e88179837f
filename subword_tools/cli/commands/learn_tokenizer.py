"""The command `learn-tokenizer`, which learns merges and ids together, into one file."""

from functools import partial

import click

import subword_tools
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
from subword_tools.cli.parser import command, option
from subword_tools.cli.streams import optional_source, write_together
from subword_tools.files.reading.other_kinds import refuse_records
from subword_tools.learning.tokenizer_learning import DEFAULT_SIZE
from subword_tools.model.formats.tokenizer_file import tokenizer_bytes
from subword_tools.model.formats.toolkit_vocabularies import VOCABULARY_FORMATS


@command
@input_option
@output_option
@option(
    "--size",
    type=int,
    default=DEFAULT_SIZE,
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
    "--fold-case", is_flag=True, help="Write words in lower case, after a piece that restores them."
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
    size: int,
    toolkit: str | None,
    protect: str | None,
    temperature: float,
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
                fold_case=fold_case,
                split_digits=split_digits,
                continue_from=optional_source(continue_from),
                workers=reading.num_workers,
                on_merge=on_merge,
            )
        write(tokenizer_bytes(encoder.core.model))
