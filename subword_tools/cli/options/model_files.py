"""The options that name a model's files (codes, vocabulary, id table) and say how to use them."""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any

import click

import subword_tools
from subword_tools import Codes, Segmenter, Vocabulary
from subword_tools.cli.options.groups import combine, gathered, text
from subword_tools.cli.parser import Decorator, option, was_given
from subword_tools.cli.streams import source
from subword_tools.model.codes import codes_with, read_model
from subword_tools.model.formats.codes_formats import VERSIONS
from subword_tools.model.merges import Merges, Mode
from subword_tools.model.vocabulary import known_pieces
from subword_tools.segment.tokenizers import refuse_contradictions

if TYPE_CHECKING:
    from subword_tools import Encoder
    from subword_tools.model.formats.tokenizer_file import TokenizerFile


def load_codes(
    path: str, version: str | None = None, merges: int = -1, raw: bool = False
) -> Codes | TokenizerFile:
    """Load the codes that an option names, and keep the first `merges` of them, or all for -1.

    The file may be a tokenizer instead, which these options must then agree with.
    """
    model = read_model(source(path), version)
    if isinstance(model, Merges):
        model = model.in_mode(Mode.of(raw))
        return codes_with(model if merges == -1 else model.first(merges))
    return agreeing_with(model, version, merges, raw)


def agreeing_with(
    model: TokenizerFile, version: str | None, merges: int, raw: bool
) -> TokenizerFile:
    """Return the tokenizer, unless --codes-version, -m or --raw contradicts it."""
    refuse_contradictions(
        model,
        version=version not in (None, model.merges.version),
        first_merges=0 <= merges < len(model.merges),
        raw=raw and not model.merges.mode.raw,
    )
    return model


def given_separator(separator: str) -> str | None:
    """Return --separator if it is on the command line. None leaves the choice to the -c file."""
    return separator if was_given("separator") else None


def segmenter_to_restore_with(
    codes: str | None, separator: str, raw: bool, byte_fallback: bool = False
) -> Segmenter:
    """Build a segmenter that only has to restore text, and so needs no merges.

    `byte_fallback` is checked against a tokenizer file. With codes, the caller must apply it.
    """
    model = Codes() if codes is None else load_codes(codes)
    if isinstance(model, Codes):
        return Segmenter(codes_with(model.core.with_pairs([])), separator=separator, raw=raw)
    return Segmenter(
        model, separator=given_separator(separator), raw=raw, byte_fallback=byte_fallback
    )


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
    since=(1, 1),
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


def vocabulary_options(since: tuple[int, int]) -> Decorator:
    """Return --vocabulary and its threshold, which the command got in the release `since`."""
    inherited = since == (1, 0)  # subword-nmt has them too
    return combine(
        option(
            "--vocabulary",
            metavar="FILE",
            inherited=inherited,
            since=since,
            help="Split pieces further until they are in this vocabulary.",
        ),
        option(
            "--vocabulary-threshold",
            type=int,
            metavar="N",
            inherited=inherited,
            since=since,
            help="Ignore the vocabulary's entries whose count is below N.",
        ),
    )


def segmenting_options(required: bool) -> Decorator:
    """Return the options that build a `Segmenting`. `required` says whether --codes is."""
    return combine(
        codes_options(required),
        merges_option,
        separator_option("-s"),
        vocabulary_options(since=(1, 0)),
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
            since=(1, 1),
            help="The model's id table, unless --codes is a tokenizer file.",
        ),
        option(
            "--toolkit",
            type=click.Choice(list(VOCABULARY_FORMATS)),
            since=(1, 1),
            help="Number the pieces as this toolkit does, if --ids is a count list.",
        ),
    )


def encoder_with(
    segmenter: Segmenter, ids: str | None, toolkit: str | None, byte_fallback: bool
) -> Encoder:
    """Build the encoder that `ids_options` and --byte-fallback describe."""
    table = None if ids is None else source(ids)
    return subword_tools.Encoder(segmenter, table, toolkit=toolkit, byte_fallback=byte_fallback)
