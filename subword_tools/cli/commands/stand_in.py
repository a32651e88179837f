import os
import shlex

import click

from subword_tools import write_stand_in
from subword_tools.cli.parser import command
from subword_tools.cli.streams import write_together

_USAGE = """\
{folder} now stands in for a clone of subword-nmt.

For scripts, give it as the path of the clone:
  python {folder}/subword_nmt/apply_bpe.py -c codes < in.txt
For the subword-nmt command:
  export PATH={folder}/bin:"$PATH"
For `import subword_nmt` and `python -m`:
  export PYTHONPATH={folder}
"""


@command("stand-in")
@click.argument("folder", type=click.Path(file_okay=False), metavar="DIR")
def stand_in(folder: str) -> None:
    """Write a folder that takes the place of a clone of subword-nmt.

    \b
    Example:
      subword-tools stand-in tools/subword-nmt
    """
    if not folder:
        raise click.UsageError("DIR is empty; write . for this folder")
    write_stand_in(folder)
    with write_together("-") as (write,):
        write(os.fsencode(_USAGE.format(folder=shlex.quote(os.path.abspath(folder)))))
