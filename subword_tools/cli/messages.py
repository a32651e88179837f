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

# The library's messages name arguments in backticks, and `FLAGS` gives the flag for each.
# These arguments have a flag of the same name.
_SPELLED_ALIKE = """
    alignments byte_fallback character_coverage codes columns complete counts_first dropout encoding
    errors ids inline max_length max_ratio min_count min_length output_dir pieces positions protect
    raw scheduler separator tags temperature ties to toolkit vocab_size
    bos eos fold_case glossaries parity size split_digits vocabulary word_regex
"""
FLAGS = {
    **{name: "--" + name.replace("_", "-") for name in _SPELLED_ALIKE.split()},
    "destination": "-o",
    "first_merges": "-m",
    "ids_toolkit": "--toolkit",
    "merges": "-s",
    "table": "--dict-input",
    "threshold": "--vocabulary-threshold",
    "total_symbols": "-t",
    "version": "--codes-version",
    "workers": "--num-workers",
}
# These patterns are compiled on first use, as most runs have no message.
# Matches `name` and `name='value'`.
_ARGUMENT = rf"`({'|'.join(FLAGS)})(?:='([^'`]+)')?`"
# Matches a user's text as `repr` quotes it, but not an apostrophe.
_QUOTED = r"""(?<!\w)(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")(?!\w)"""


def say(line: str) -> None:
    """Write a line to standard error, above any progress bar."""
    if sys.stderr is None:
        return
    if tqdm := sys.modules.get("tqdm"):
        tqdm.tqdm.write(line, file=sys.stderr)
    else:
        sys.stderr.write(line + "\n")


def with_flags(message: str) -> str:
    """Return a message of the library with flags in place of the arguments that it names.

    For example, `version='0.1'` becomes --codes-version 0.1. What the user wrote is left as it is:
    text in quotes, and the names of files.
    """

    def as_flag(argument: re.Match[str]) -> str:
        name, value = argument.groups()
        if name is None:
            return argument[0]
        return f"{FLAGS[name]} {value}".rstrip() if value else FLAGS[name]

    file_names = [re.escape(argument) for argument in sys.argv[1:] if "`" in argument]
    return re.sub("|".join([*file_names, _QUOTED, _ARGUMENT]), as_flag, message)


def describe(error: BaseException) -> str | None:
    """Return the one line that reports a failure, or None if the failure is a bug of ours."""
    if _is_out_of_memory(error):
        return _OUT_OF_MEMORY
    if isinstance(error, OSError) and error.strerror:
        line = error.strerror
        if error.filename is not None:
            place = error.filename or "an empty path"
            line = f"{place}: {line}"
        if error.errno in _REMEDIES:
            line += f"; {_REMEDIES[error.errno]}"
        return line
    if isinstance(error, BpeError | ArgumentError | OSError | ImportError):
        return with_flags(str(error))
    return None


def _is_out_of_memory(error: BaseException) -> bool:
    if isinstance(error, MemoryError) or getattr(error, "errno", None) == errno.ENOMEM:
        return True
    # This is how Python reports that there is no room for another thread or lock.
    no_room = str(error).startswith(("can't start", "can't allocate"))
    return isinstance(error, RuntimeError) and no_room
