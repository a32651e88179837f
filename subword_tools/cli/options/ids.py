"""The options that name a model's table of ids."""

import click

from subword_tools.cli.options.groups import combine
from subword_tools.cli.parser import Decorator, option
from subword_tools.toolkits.vocabulary_files import VOCABULARY_FORMATS


def ids_options(required: bool) -> Decorator:
    return combine(
        option(
            "--ids",
            required=required,
            metavar="FILE",
            since=(1, 1),
            help="The model's vocabulary, which gives each piece its id.",
        ),
        option(
            "--toolkit",
            type=click.Choice([*VOCABULARY_FORMATS]),
            since=(1, 1),
            help="Number the pieces as this toolkit does, if --ids has only counts.",
        ),
    )
