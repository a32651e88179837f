"""The command that writes a folder to take the place of a clone of subword-nmt."""

import os
import shlex
import sys
import zlib
from pathlib import Path

import click

from subword_tools import BpeError
from subword_tools.cli.command import command
from subword_tools.cli.streams import destination
from subword_tools.outputs import open_output, open_outputs

_SCRIPTS = ["apply_bpe", "learn_bpe", "get_vocab", "learn_joint_bpe_and_vocab"]

# Any Python may start it, so it keeps to syntax that Python 2 also reads.
_LAUNCHER = """\
#!/usr/bin/env python3
import os
import sys

PYTHON = {python!a}  # where subword-tools is installed

try:
    import subword_tools.compat.{module} as module

    if __name__ == "__main__":
        import click  # absent if only a clone of subword-tools is in reach
except (ImportError, SyntaxError) as error:
    if __name__ == "__main__" and sys.executable != PYTHON and os.access(PYTHON, os.X_OK):
        os.execv(PYTHON, [PYTHON, __file__] + sys.argv[1:])
    problem = "%s needs subword-tools (%s); install it for %s" % (__file__, error, sys.executable)
    if __name__ == "__main__":
        sys.exit(problem + ", or run `subword-tools stand-in` again")
    raise ImportError(problem)

if __name__ == "__main__":
    module.main()
else:
    sys.modules[__name__] = module
"""

_USAGE = """\
{folder} now stands in for a clone of subword-nmt.

For scripts, give it as the path of the clone:
  python {folder}/subword_nmt/apply_bpe.py -c codes < in.txt
For the subword-nmt command:
  export PATH={folder}/bin:"$PATH"
For `import subword_nmt` and `python -m`:
  export PYTHONPATH={folder}
"""

_REMEDY = "move it, or name another folder"
_SEAL = b"# Written by `subword-tools stand-in`, which replaces it only if unedited: %08x\n"


@command("stand-in")
@click.argument("name", type=click.Path(file_okay=False), metavar="DIR")
def stand_in(name: str) -> None:
    """Write a folder that takes the place of a clone of subword-nmt.

    \b
    Example:
      subword-tools stand-in tools/subword-nmt
    """
    if not name:
        raise click.UsageError("DIR is empty; write . for this folder")
    folder = Path(name)
    modules = {
        **{f"{module}.py": module for module in _SCRIPTS},
        **{f"subword_nmt/{module}.py": module for module in [*_SCRIPTS, "subword_nmt"]},
        "bin/subword-nmt": "subword_nmt",
    }
    launchers = {
        folder / path: _LAUNCHER.format(python=sys.executable, module=module)
        for path, module in modules.items()
    }
    files = {**launchers, folder / "subword_nmt/__init__.py": ""}
    for path in files:
        if os.path.lexists(path) and not _is_ours(path):
            raise BpeError(f"{path}: this is not as stand-in wrote it; {_REMEDY}")
        if path.parent.is_file():
            raise BpeError(f"{path.parent}: a folder is needed here; {_REMEDY}")
    for path in files:
        path.parent.mkdir(parents=True, exist_ok=True)
    with open_outputs(list(files)) as writers:
        for write, content in zip(writers, files.values(), strict=True):
            write(_sealed(content.encode()))
    for path in launchers:
        mode = path.stat().st_mode
        path.chmod(mode | (mode & 0o444) >> 2)  # whoever may read it may run it
    with open_output(destination("-")) as write:
        write(os.fsencode(_USAGE.format(folder=shlex.quote(os.path.abspath(folder)))))


def _sealed(content: bytes) -> bytes:
    return content + _SEAL % zlib.crc32(content)


def _is_ours(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    content = path.read_bytes()
    return content == _sealed(content[: -len(_SEAL % 0)])
