"""The command `stand-in`, which writes a folder for scripts to use as subword-nmt or fastBPE."""

import os

import click

from subword_tools import write_stand_in
from subword_tools.cli.parser import command, option
from subword_tools.cli.streams import write_together
from subword_tools.files import system

_USAGE = """\
{folder} now stands in for a clone of subword-nmt.

For scripts, give it as the path of the clone:
  python {folder}/subword_nmt/apply_bpe.py -c codes < in.txt
For the subword-nmt command:
  {set} PATH={folder}/bin{then_path}
For `import subword_nmt` and `python -m`:
  {set} PYTHONPATH={folder}
"""
_FASTBPE_USAGE = """\
{folder} now stands in for a built clone of fastBPE.

The program:
  {folder}/fast applybpe out.txt in.txt codes
For `import fastBPE`:
  {set} PYTHONPATH={folder}
"""


@command
@click.argument("folder", type=click.Path(file_okay=False), metavar="DIR")
@option("--fastbpe", is_flag=True, help="Write the program fast and the module fastBPE.")
def stand_in(folder: str, fastbpe: bool) -> None:
    """Write a folder that takes the place of subword-nmt or fastBPE.

    \b
    Example:
      subword-tools stand-in tools/subword-nmt
      subword-tools stand-in --fastbpe tools/fastBPE
    """
    if not folder:
        raise click.UsageError("DIR is empty; write . for this folder")
    write_stand_in(folder, fastbpe=fastbpe)
    template = _FASTBPE_USAGE if fastbpe else _USAGE
    usage = template.format(
        folder=system.quoted(os.path.abspath(folder)),
        set=system.SET_VARIABLE,
        then_path=system.THEN_OLD_PATH,
    )
    with write_together("-") as (write,):
        write(os.fsencode(usage))
