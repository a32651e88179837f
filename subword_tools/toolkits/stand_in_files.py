"""Writes a folder of small scripts that bear the names of subword-nmt's or fastBPE's.

These launchers call this package, so the folder can take the place of a clone of either tool.
"""

import os
import sys
import zlib
from pathlib import Path

from subword_tools.errors import BpeError
from subword_tools.files import system
from subword_tools.files.writing.outputs import open_outputs

_SCRIPTS = ["apply_bpe", "learn_bpe", "get_vocab", "learn_joint_bpe_and_vocab"]
# Each launcher's path, and the module of `compat` that it stands for.
_SUBWORD_NMT = {
    **{f"{module}.py": module for module in _SCRIPTS},
    **{f"subword_nmt/{module}.py": module for module in [*_SCRIPTS, "subword_nmt"]},
    "bin/subword-nmt": "subword_nmt",
}
_FASTBPE = {"fast": "fastbpe", "fastBPE.py": "fastbpe"}

# The text of a launcher. Any Python may start it, so it keeps to syntax that Python 2 also reads.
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
        command = [PYTHON, __file__] + sys.argv[1:]
        {hand_over}
    problem = "%s needs subword-tools (%s); install it for %s" % (__file__, error, sys.executable)
    if __name__ == "__main__":
        sys.exit(problem + ", or run `subword-tools stand-in` again")
    raise ImportError(problem)

if __name__ == "__main__":
    module.main()
else:
    sys.modules[__name__] = module
"""

_REMEDY = "move it, or name another folder"
# The last line of every file written. It holds a checksum of all that comes before it.
_SEAL = b"# Written by `subword-tools stand-in`, which replaces it only if unedited: %08x\n"


def write_stand_in(folder: str | os.PathLike[str], *, fastbpe: bool = False) -> list[Path]:
    """Write scripts that take the place of subword-nmt's or fastBPE's, and return their paths.

    Scripts from an earlier call are replaced. If one has been edited, or another file is in the
    way, that is an error and nothing is written.
    """
    folder = Path(folder)
    modules = _FASTBPE if fastbpe else _SUBWORD_NMT
    launchers = {folder / path: _launcher(module) for path, module in modules.items()}
    files = dict(launchers)
    if not fastbpe:
        files[folder / "subword_nmt/__init__.py"] = b""
    commands = [path for path in launchers if not path.suffix]
    for ending, starter in system.script_starters().items():
        for path in commands:
            files[path.with_suffix(ending)] = starter

    for path in files:
        if os.path.lexists(path) and not _is_ours(path):
            raise BpeError(f"{path}: this is not as stand-in wrote it; {_REMEDY}")
        if path.parent.is_file():
            raise BpeError(f"{path.parent}: a folder is needed here; {_REMEDY}")
    for path in files:
        path.parent.mkdir(parents=True, exist_ok=True)
    with open_outputs(list(files)) as writers:
        for write, content in zip(writers, files.values(), strict=True):
            write(_sealed(content))
    for path in launchers:
        _make_executable(path)
    return list(files)


def _launcher(module: str) -> bytes:
    """Return a script that passes on to `subword_tools.compat.<module>`, run or imported."""
    text = _LAUNCHER.format(python=sys.executable, module=module, hand_over=system.HAND_OVER)
    return text.encode()


def _make_executable(path: Path) -> None:
    """Let whoever may read the file also run it."""
    mode = path.stat().st_mode
    read_bits = mode & 0o444
    execute_bits = read_bits >> 2
    path.chmod(mode | execute_bits)


def _sealed(content: bytes) -> bytes:
    """Return the content with a last line that holds its checksum."""
    return content + _SEAL % zlib.crc32(content)


def _is_ours(path: Path) -> bool:
    """Tell whether this is a file that `write_stand_in` wrote, and that nobody has edited since."""
    if path.is_symlink() or not path.is_file():
        return False
    content = path.read_bytes()
    seal_length = len(_SEAL % 0)
    return content == _sealed(content[:-seal_length])
