"""What a command says on standard error."""

import errno
import re
import sys

from subword_tools.errors import ArgumentError, BpeError

_OUT_OF_MEMORY = "out of memory; allow the job more, or use fewer --num-workers"
_REMEDIES = {
    errno.ENOENT: "check the path",
    errno.ENOTDIR: "check the path",
    errno.EISDIR: "name a file",
    errno.EACCES: "check the permissions of the file and its folder",
    errno.ENOSPC: "free some space, or write elsewhere",
    errno.EDQUOT: "free some space, or write elsewhere",
    errno.EFBIG: "raise the limit on file size, or write elsewhere",
}

# The flag for each argument that the library's messages name.
_SPELLED_ALIKE = """
    alignments byte_fallback character_coverage codes columns complete counts_first dropout encoding
    errors ids inline max_length max_ratio min_count min_length output_dir pieces positions protect
    raw scheduler separator tags temperature ties to toolkit vocab_size
"""
FLAGS = {
    **{name: "--" + name.replace("_", "-") for name in _SPELLED_ALIKE.split()},
    "destination": "-o",
    "ids_toolkit": "--toolkit",
    "merges": "-s",
    "threshold": "--vocabulary-threshold",
    "total_symbols": "-t",
    "version": "--codes-version",
}
# It is compiled on first use, as most runs have no message.
_ARGUMENT = rf"`({'|'.join(FLAGS)})(?:='([^'`]+)')?`"


def say(line: str) -> None:
    """Write a line to standard error, above any progress bar."""
    if sys.stderr is None:
        return
    if tqdm := sys.modules.get("tqdm"):
        tqdm.tqdm.write(line, file=sys.stderr)
    else:
        sys.stderr.write(line + "\n")


def with_flags(message: str) -> str:
    """`version='0.1'` -> --codes-version 0.1."""
    return re.sub(_ARGUMENT, lambda name: f"{FLAGS[name[1]]} {name[2] or ''}".rstrip(), message)


def describe(error: BaseException) -> str | None:
    """The one line that reports a failure, or None if the failure is a bug of ours."""
    if isinstance(error, MemoryError) or getattr(error, "errno", None) == errno.ENOMEM:
        return _OUT_OF_MEMORY
    if isinstance(error, RuntimeError) and str(error).startswith(("can't start", "can't allocate")):
        return _OUT_OF_MEMORY  # for a thread or a lock
    if isinstance(error, OSError) and error.strerror:
        remedy = _REMEDIES.get(error.errno or 0)
        place = "" if error.filename is None else f"{error.filename or 'an empty path'}: "
        return place + error.strerror + (f"; {remedy}" if remedy else "")
    if isinstance(error, BpeError | ArgumentError | OSError | ImportError):
        return with_flags(str(error))
    return None
