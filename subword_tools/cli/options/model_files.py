"""The options that name a model's files (codes, vocabulary, id table) and say how to use them."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Any

import click

import subword_tools
from subword_tools import Segmenter, Vocabulary
from subword_tools.cli.options.groups import combine, gathered, text
from subword_tools.cli.parser import Decorator, option, was_given
from subword_tools.cli.streams import source
from subword_tools.model.assembling import model_of, refuse_contradictions
from subword_tools.model.formats.codes_formats import VERSIONS
from subword_tools.model.formats.model_reader import read_model
from subword_tools.model.model import Model
from subword_tools.model.vocabulary import known_pieces

if TYPE_CHECKING:
    from subword_tools import Encoder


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
    """Load the file that -c names, if it is given. Of codes, restoring needs only the mode."""
    model = model_of(None) if codes is None else load_codes(codes)
    return model if model.table else replace(model, merges=model.merges.with_pairs([]))


@dataclass
class Segmenting:
    """How to segment: the values of `segmenting_options`."""

    codes: str | None
    merges: int
    codes_version: str | None
    separator: str
    vocabulary: str | None
    vocabulary_threshold: int | None
    raw: bool

    def segmenter(self, **options: Any) -> Segmenter:
        """Build the segmenter that the options describe. `options` are further arguments for it."""
        if self.codes is None:
            raise click.UsageError("the options that say how to segment need --codes")
        if self.separator.isdecimal():
            raise click.UsageError(f"-s sets the separator; for {self.separator} merges, use -m")
        segmenter_class: type[Segmenter] = click.get_current_context().obj  # see cli.main
        return segmenter_class(
            load_codes(self.codes, self.codes_version, self.merges, self.raw),
            separator=given_separator(self.separator),
            vocabulary=self._load_vocabulary(),
            **options,
        )

    def optional_segmenter(self, **options: Any) -> Segmenter | None:
        """Build the segmenter if any of its options is on the command line, or else return None."""
        names = [field.name for field in fields(self)] + list(options)
        if any(was_given(name) for name in names):
            return self.segmenter(**options)
        return None

    def _load_vocabulary(self) -> Vocabulary | None:
        if self.vocabulary is not None:
            return known_pieces(source(self.vocabulary), self.separator, self.vocabulary_threshold)
        if self.vocabulary_threshold is not None:
            raise click.UsageError("--vocabulary-threshold needs --vocabulary")
        return None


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


def segmenting_options(required: bool) -> Decorator:
    """Return the options that build a `Segmenting`. `required` says whether --codes is."""
    return combine(
        codes_options(required),
        merges_option,
        separator_option("-s"),
        vocabulary_options,
        raw_option,
        gathered("segmenting", Segmenting),
    )


def ids_options() -> Decorator:
    """Return --ids and --toolkit, which are for a model that has no tokenizer file."""
    from subword_tools.model.formats.toolkit_vocabularies import (
        VOCABULARY_FORMATS,
    )  # slow to import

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


def encoder_with(
    segmenter: Segmenter, ids: str | None, toolkit: str | None, byte_fallback: bool
) -> Encoder:
    """Build the encoder that `ids_options` and --byte-fallback describe."""
    table = None if ids is None else source(ids)
    return subword_tools.Encoder(segmenter, table, toolkit=toolkit, byte_fallback=byte_fallback)
