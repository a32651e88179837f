"""The options that name a model's files (codes, vocabulary, id table) and say how to use them."""

from dataclasses import dataclass, fields
from typing import Any

import click

from subword_tools import Codes, Segmenter, Vocabulary
from subword_tools.cli.options.groups import combine, gathered, text
from subword_tools.cli.parser import Decorator, option, was_given
from subword_tools.cli.streams import source
from subword_tools.errors import warn
from subword_tools.model.codes import codes_with, read_merges
from subword_tools.model.codes_formats import VERSIONS
from subword_tools.model.merges import Mode
from subword_tools.model.vocabulary import known_pieces


def load_codes(path: str, version: str | None = None, merges: int = -1, raw: bool = False) -> Codes:
    """Load the codes that an option names, and keep the first `merges` of them, or all for -1."""
    loaded = read_merges(source(path), version).in_mode(Mode.of(raw))
    return codes_with(loaded if merges == -1 else loaded.first(merges))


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
            warn(f"-s {self.separator} sets the separator; for a number of merges, use -m")
        segmenter_class: type[Segmenter] = click.get_current_context().obj  # see cli.main
        return segmenter_class(
            load_codes(self.codes, self.codes_version, self.merges, self.raw),
            separator=self.separator,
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
            warn("--vocabulary-threshold does nothing without --vocabulary")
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
            help="The codes that learn-bpe, or another BPE tool, wrote.",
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


def segmenting_options(required: bool) -> Decorator:
    """Return the options that build a `Segmenting`. `required` says whether --codes is."""
    return combine(
        codes_options(required),
        merges_option,
        separator_option("-s"),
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
        raw_option,
        gathered("segmenting", Segmenting),
    )


def ids_options(required: bool) -> Decorator:
    """Return --ids and --toolkit. `required` says whether --ids is."""
    from subword_tools.toolkits.vocabulary_files import VOCABULARY_FORMATS  # slow to import

    return combine(
        option(
            "--ids",
            required=required,
            metavar="FILE",
            since=(1, 1),
            help="The model's id table, which gives each piece its id.",
        ),
        option(
            "--toolkit",
            type=click.Choice(list(VOCABULARY_FORMATS)),
            since=(1, 1),
            help="Number the pieces as this toolkit does, if --ids is a count list.",
        ),
    )
