"""The command line, which is the only part of the package that prints or exits.

`commands/` has the commands, and `options/` the options that commands share. Beside them
are the parser, the standard streams, reports, messages and progress bars. This file has the
functions that the installed commands call.
"""

import gc
from functools import partial

from subword_tools.cli.process import as_a_process


def main(command: str | None = None, segmenter: type | None = None) -> None:
    """Run `subword-tools`, or one of its commands under its own name.

    `segmenter` is a subclass of `Segmenter` for the command to use instead, as the replacement for
    subword-nmt's script does. It reaches the command as click's `context.obj`.
    """
    with as_a_process():
        # Modules live until the exit, so searching them for garbage would only slow the start.
        gc.disable()
        # Imported here, so that Ctrl-C is already handled during the slowest import.
        from subword_tools.cli.group import load, run_command, subword_tools

        chosen = load(command) if command else subword_tools
        gc.freeze()  # later collections, such as the one at exit, skip the modules too
        gc.enable()
        run_command(chosen, command or "subword-tools", segmenter)


learn_bpe = partial(main, "learn-bpe")
apply_bpe = partial(main, "apply-bpe")
get_vocab = partial(main, "get-vocab")
learn_joint_bpe_and_vocab = partial(main, "learn-joint-bpe-and-vocab")
remove_bpe = partial(main, "remove-bpe")
