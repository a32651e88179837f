"""The `subword-tools` command, which loads only the subcommand that is asked for."""

import sys
from importlib import import_module

import click

from subword_tools.cli.parser import version_option
from subword_tools.errors import ArgumentError

_BY_PURPOSE = {
    "Learn": ["learn-bpe", "learn-joint-bpe-and-vocab", "get-vocab"],
    "Segment and restore": ["apply-bpe", "remove-bpe"],
    "Turn text into ids and back": ["learn-tokenizer", "encode", "decode"],
    "Keep a parallel corpus in step": ["clean", "carry"],
    "Inspect": ["stats", "sweep", "explain", "trace"],
    "Work with other tools": ["export", "stand-in"],
}
_COMMANDS = [name for names in _BY_PURPOSE.values() for name in names]
# A command is in the file of its own name in `commands/`, unless it shares one of these.
_SHARED_FILES = {
    "learn-bpe": "learn_codes",
    "learn-joint-bpe-and-vocab": "learn_codes",
    "get-vocab": "learn_codes",
    "apply-bpe": "apply_and_remove",
    "remove-bpe": "apply_and_remove",
    "encode": "encode_and_decode",
    "decode": "encode_and_decode",
    "stats": "inspecting",
    "sweep": "inspecting",
    "explain": "inspecting",
    "trace": "inspecting",
}


def load(name: str) -> click.Command:
    """Import and return the command of this name, such as "apply-bpe"."""
    python_name = name.replace("-", "_")
    module = import_module(f"subword_tools.cli.commands.{_SHARED_FILES.get(name, python_name)}")
    command: click.Command = getattr(module, python_name)
    return command


class _LazyGroup(click.Group):
    """A group that imports a command only when it is needed, and lists commands by purpose."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return load(cmd_name) if cmd_name in _COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for purpose, names in _BY_PURPOSE.items():
            with formatter.section(purpose):
                rows = [(name, load(name).get_short_help_str(limit=200)) for name in names]
                formatter.write_dl(rows)


@click.group(cls=_LazyGroup, no_args_is_help=False)
@version_option
def subword_tools() -> None:
    """Byte-pair encoding for machine translation.

    \b
    Example:
      subword-tools learn-bpe -s 32000 < train.txt > codes
      subword-tools apply-bpe -c codes < in.txt
    """


def run_command(command: click.Command, name: str, segmenter: type | None = None) -> None:
    """Run a command on `sys.argv`, and turn a usage error into a one-line `ArgumentError`.

    This takes the place of click's `command.main`, which would report errors and closed pipes in
    its own way before `as_a_process` saw them.
    """
    try:
        with command.make_context(
            name, sys.argv[1:], obj=segmenter, help_option_names=["-h", "--help"]
        ) as context:
            command.invoke(context)
    except click.exceptions.Exit:
        return  # --help or --version has been answered
    except click.UsageError as error:
        path = error.ctx.command_path if error.ctx else name
        problem = " ".join(error.format_message().split()).rstrip(".")
        raise ArgumentError(f"{path}: {problem}; see {path} --help") from None
