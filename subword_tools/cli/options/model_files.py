"""The options that name a model's files (codes, vocabulary, id table) and say how to use them."""

from dataclasses import replace
from typing import Any

import click

from subword_tools import Segmenter
from subword_tools.cli.parser import Decorator, combine, option, text, was_given
from subword_tools.cli.streams import optional_source, source
from subword_tools.model.assembling import model_of, refuse_contradictions
from subword_tools.model.codes import Codes
from subword_tools.model.formats.codes_formats import VERSIONS
from subword_tools.model.formats.model_reader import read_model
from subword_tools.model.model import Model
from subword_tools.model.vocabulary import known_pieces


def load_codes(path: str, version: str | None = None, merges: int = -1, raw: bool = False) -> Model:
    """Load the codes that an option names, and keep the first `merges` of them, or all for -1.

    The file may be a tokenizer instead, which these options must then agree with.
    """
    model = read_model(source(path), version)
    if model.table is not None:
        refuse_contradictions(
            model,
            version=version not in (None, model.merges.version),
            first_merges=0 <= merges < len(model.merges),
        )
    elif merges != -1:
        model = replace(model, merges=model.merges.first(merges))
    return model_of(model, raw=raw)


def given_separator(separator: str) -> str | None:
    """Return --separator if it is on the command line. None leaves the choice to the -c file."""
    return separator if was_given("separator") else None


def model_to_restore_with(codes: str | None) -> Model:
    """Load the file that -c names, if any, for turning pieces back into text.

    Of codes, that needs only what their header says, so their merges are dropped.
    """
    model = model_of(Codes()) if codes is None else load_codes(codes)
    return model if model.table else replace(model, merges=model.merges.with_pairs([]))


def load_segmenter(
    codes: str | None,
    codes_version: str | None,
    merges: int,
    raw: bool,
    separator: str,
    vocabulary: str | None,
    vocabulary_threshold: int | None,
    glossaries: tuple[str, ...],
    protect: str | None,
    byte_fallback: bool = False,
) -> Segmenter:
    """Build a `Segmenter` from the command line. Each argument is the option of that name."""
    if codes is None:
        raise click.UsageError("the options that say how to segment need --codes")
    if separator.isdecimal():
        raise click.UsageError(f"-s sets the separator; for {separator} merges, use -m")
    if vocabulary is None and vocabulary_threshold is not None:
        raise click.UsageError("--vocabulary-threshold needs --vocabulary")
    model = load_codes(codes, codes_version, merges, raw)
    known = None
    if vocabulary is not None:
        known = known_pieces(source(vocabulary), separator, vocabulary_threshold)
    segmenter_class: type[Segmenter] = click.get_current_context().obj or Segmenter  # see cli.main
    return segmenter_class(
        model,
        separator=given_separator(separator),
        vocabulary=known,
        glossaries=glossaries,
        protect=optional_source(protect),
        byte_fallback=byte_fallback,
    )


def optional_segmenter(**options: Any) -> Segmenter | None:
    """Build a `Segmenter` if the user gave any of these options, and otherwise return None."""
    return load_segmenter(**options) if any(map(was_given, options)) else None


def codes_options(required: bool) -> Decorator:
    """Return --codes and --codes-version."""
    return combine(
        option(
            "-c",
            "--codes",
            required=required,
            metavar="FILE",
            inherited=True,
            help="A tokenizer file, or the codes that learn-bpe or another BPE tool wrote.",
        ),
        option(
            "--codes-version",
            type=click.Choice(VERSIONS),
            rare=True,
            help="Read the codes as this version, whatever their header says.",
        ),
    )


merges_option = option(
    "-m",
    "--merges",
    type=click.IntRange(min=-1),
    default=-1,
    show_default="all",
    metavar="N",
    inherited=True,
    help="Use only the first N merges.",
)


raw_option = option(
    "--raw",
    is_flag=True,
    rare=True,
    help="The codes are for raw text, though they do not say so.",
)


def separator_option(*names: str) -> Decorator:
    """Return --separator, with any other `names` that it has in the command, such as "-s"."""
    return option(
        *names,
        "--separator",
        type=text,
        default="@@",
        metavar="TEXT",
        inherited=True,
        help="The mark after each piece of a word except the last.",
    )


vocabulary_options = combine(
    option(
        "--vocabulary",
        metavar="FILE",
        inherited=True,
        help="Split pieces further until they are in this vocabulary.",
    ),
    option(
        "--vocabulary-threshold",
        type=int,
        metavar="N",
        inherited=True,
        help="Ignore the vocabulary's entries whose count is below N.",
    ),
)


def protect_option(rare: bool = True) -> Decorator:
    """Return --protect. If it is `rare`, the help lists it apart."""
    return option(
        "--protect",
        metavar="FILE",
        rare=rare,
        help="Never split the strings in this file, which has one a line.",
    )


def never_split_options(inherited: bool = False) -> Decorator:
    """Return --glossaries and --protect. `inherited` says if subword-nmt has the first here too."""
    return combine(
        option(
            "--glossaries",
            type=text,
            multiple=True,
            metavar="RE...",
            inherited=inherited,
            help="Never split what these regular expressions match.",
        ),
        protect_option(),
    )


def segmenting_options(required: bool, inherited: bool = False) -> Decorator:
    """Return the options that say how to split words, from --codes to --protect.

    `required` applies to --codes. `inherited` says if subword-nmt's command has --glossaries too.
    """
    return combine(
        codes_options(required),
        merges_option,
        separator_option("-s"),
        vocabulary_options,
        raw_option,
        never_split_options(inherited),
    )


def refuse_idle_seed() -> None:
    """Refuse --seed without --dropout. With `--dropout 0` it passes, for scripts that vary that."""
    if was_given("seed") and not was_given("dropout"):
        raise click.UsageError("--seed does nothing without --dropout; add that, or leave it out")


dropout_options = combine(
    option(
        "--dropout",
        type=click.FloatRange(0, 1),
        default=0.0,
        metavar="P",
        inherited=True,
        help="Pass over each merge with this probability, to vary the pieces.",
    ),
    option("--seed", type=int, metavar="N", inherited=True, help="Make --dropout repeatable."),
)


def ids_options() -> Decorator:
    """Return --ids and --toolkit, which are for a model that has no tokenizer file."""
    from subword_tools.model.formats.toolkit_vocabularies import VOCABULARY_FORMATS  # slow

    return combine(
        option(
            "--ids",
            metavar="FILE",
            help="The model's id table, unless --codes is a tokenizer file.",
        ),
        option(
            "--toolkit",
            type=click.Choice(list(VOCABULARY_FORMATS)),
            help="Number the pieces as this toolkit does, if --ids is a count list.",
        ),
    )
