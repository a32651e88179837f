"""The command line, which is the only part of the package that prints or exits.

`commands/` has a file for each command, and `options/` the options that commands share. Beside them
are the parser, the standard streams, messages and progress bars. This file has the console scripts.
"""

import gc
from functools import partial

from subword_tools import Segmenter
from subword_tools.cli.process import as_a_process


def main(command: str | None = None, segmenter: type[Segmenter] = Segmenter) -> None:
    """Run `subword-tools`, or one of its commands under its own name.

    The command finds the `segmenter` class to build in click's `context.obj`.
    """
    with as_a_process():
        gc.disable()  # modules last to the end, so searching them for garbage only takes time
        # Imported here, so that Ctrl-C is already handled during the slowest import.
        from subword_tools.cli.group import load, run_command, subword_tools

        chosen = load(command) if command else subword_tools
        gc.freeze()  # and later searches, such as the one at exit, pass over them too
        gc.enable()
        run_command(chosen, command or "subword-tools", segmenter)


learn_bpe = partial(main, "learn-bpe")
apply_bpe = partial(main, "apply-bpe")
get_vocab = partial(main, "get-vocab")
learn_joint_bpe_and_vocab = partial(main, "learn-joint-bpe-and-vocab")
remove_bpe = partial(main, "remove-bpe")
