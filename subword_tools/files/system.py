"""All that differs from one operating system to another."""

import errno
import os
import signal
import stat
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from subword_tools.forks import importing

ENDING_SIGNALS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    if hasattr(signal, name)
]
# These end a process too, unless it has a use for them. Job schedulers and `ulimit -t` send some.
OTHER_FATAL_SIGNALS = [
    getattr(signal, name)
    for name in ("SIGQUIT", "SIGUSR1", "SIGUSR2", "SIGALRM", "SIGXCPU")
    if hasattr(signal, name)
]
# Reads at an offset, on any number of threads at once. Windows lacks it, so there it is None.
read_at: Callable[[int, int, int], bytes] = vars(os).get("pread")  # type: ignore[assignment]


def cores_allowed() -> int:
    """Return the number of cores that this process may be scheduled on."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _ctypes() -> Any:
    with importing():
        import ctypes  # slow to import

    return ctypes


if sys.platform == "win32":
    import _winapi
    import glob
    import msvcrt
    import time

    END_OF_INPUT = "Ctrl-Z and Enter"
    SET_VARIABLE = "set"
    THEN_OLD_PATH = ";%PATH%"
    HAND_OVER = 'sys.exit(__import__("subprocess").call(command))'  # exec would not wait for it
    _CREATE_NEW = 1
    _SHARE_DELETE = 4

    def create_locked(path: str) -> int:
        """Create a file that others can rename or delete, but not open. That is its lock."""
        handle = _winapi.CreateFile(
            path, _winapi.GENERIC_WRITE, _SHARE_DELETE, 0, _CREATE_NEW, 0, 0
        )
        return msvcrt.open_osfhandle(handle, os.O_WRONLY | os.O_BINARY)

    def remove_unless_locked(path: str) -> None:
        open(path, "r+b").close()
        os.unlink(path)

    @contextmanager
    def locked(path: str) -> Iterator[None]:
        """Wait until no other job has this lock, and hold it. Its file exists only meanwhile."""
        while True:
            with suppress(FileExistsError, PermissionError):  # the latter while it is being deleted
                descriptor = os.open(path, os.O_CREAT | os.O_EXCL | os.O_TEMPORARY)
                break
            time.sleep(0.01)
        try:
            yield
        finally:
            os.close(descriptor)

    def handler_restorer(number: int) -> Callable[[], object]:
        """Return a call that gives a signal its present handler back, even one that C code set."""
        ctypes = _ctypes()
        get = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.c_int)(("PyOS_getsig", ctypes.pythonapi))
        handler = ctypes.c_void_p(get(number))
        return lambda: ctypes.pythonapi.PyOS_setsig(number, handler)

    def dying_of(number: int) -> Callable[[], object]:
        """Return a call that does nothing, since a Windows process cannot die of a signal."""
        return lambda: None

    def inherit_permissions(descriptor: int, old: os.stat_result) -> None:
        """Do nothing: a new file gets the permissions of its folder."""

    def is_closed_pipe(error: OSError, file: Any) -> bool:
        """Return True if the reader has gone, which Windows reports as an invalid argument."""
        is_suspect = error.errno == errno.EINVAL and hasattr(file, "fileno")
        return is_suspect and stat.S_ISFIFO(os.fstat(file.fileno()).st_mode)

    def is_terminal(stream: Any) -> bool:
        """Return True for a console. `isatty` would be true of NUL as well."""
        return type(getattr(stream, "raw", None)).__name__ == "_WindowsConsoleIO"

    def set_blocking(descriptor: int, blocking: bool) -> None:
        """Do nothing: on Windows, a read always waits for data."""

    def widen_pipe(file: Any) -> None:
        """Do nothing: a pipe keeps the size that it was made with."""

    def spare_address_space() -> None:
        """Do nothing: Windows has no `ulimit -v`, so threads need not save address space."""

    def expand_wildcards(argument: str) -> list[str]:
        """Return the paths that match, since the shell leaves wildcards to each program."""
        if os.path.exists(argument):
            return [argument]
        return sorted(glob.glob(argument)) or [argument]

    def script_starters() -> dict[str, bytes]:
        """Return a batch file that starts a script, since Windows ignores its #! line.

        It is encoded in the console's code page, which is how cmd reads it.
        """
        lines = f'@"{sys.executable.replace("%", "%%")}" "%~dpn0" %*\r\n@exit /b %errorlevel%\r\n'
        return {".cmd": lines.encode("oem", "replace")}

    def quoted(argument: str) -> str:
        """Return a value unchanged, because cmd's `set` would keep quotes as part of it."""
        return argument

else:
    import fcntl
    import resource
    import shlex

    END_OF_INPUT = "Ctrl-D"
    SET_VARIABLE = "export"  # this and the next are for advice on setting up the shell
    THEN_OLD_PATH = ':"$PATH"'
    HAND_OVER = "os.execv(PYTHON, command)"  # how a launcher passes its work to another Python
    _M_ARENA_MAX = -8  # from malloc.h
    _ROOM_FOR_SIGACTION = 512  # bytes; the structure has 152 on Linux, and fewer elsewhere

    def create_locked(path: str) -> int:
        """Create a file for writing, which stays locked while the returned descriptor is open."""
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o666)
        with suppress(OSError):  # some file systems have no locks; then no file looks abandoned
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        return descriptor

    def remove_unless_locked(path: str) -> None:
        """Remove the file, or raise OSError if it is locked."""
        with open(path, "r+b") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            os.unlink(path)

    @contextmanager
    def locked(path: str) -> Iterator[None]:
        """Wait until no other job has this lock, and hold it. Its file exists only meanwhile."""
        while True:
            with open(path, "ab") as file:
                with suppress(OSError):  # some file systems have no locks
                    fcntl.flock(file, fcntl.LOCK_EX)
                if not _has_name(file, path):  # the job before us removed it as it left
                    continue
                try:
                    yield
                finally:
                    with suppress(OSError):
                        os.unlink(path)
                    with suppress(OSError):  # closing is not enough if a forked child has it open
                        fcntl.flock(file, fcntl.LOCK_UN)
                return

    def _has_name(file: Any, path: str) -> bool:
        with suppress(OSError):
            return os.path.samestat(os.fstat(file.fileno()), os.stat(path))
        return False

    def handler_restorer(number: int) -> Callable[[], object]:
        """Return a call that gives a signal its present handler back, even one that C code set."""
        ctypes = _ctypes()
        sigaction = ctypes.CDLL(None).sigaction
        action = ctypes.create_string_buffer(_ROOM_FOR_SIGACTION)
        sigaction(number, None, action)
        return lambda: sigaction(number, action, None)

    def dying_of(number: int) -> Callable[[], object]:
        """Return a call that lets a signal end the process. Any thread may make the call."""
        set_handler = _ctypes().CDLL(None).signal  # Python's own works only on the main thread

        def die() -> None:
            set_handler(number, None)  # which is SIG_DFL
            signal.raise_signal(number)

        return die

    def inherit_permissions(descriptor: int, old: os.stat_result) -> None:
        """Give a new file the group, owner and mode of the one that it replaces, where allowed."""
        for owner, group in (-1, old.st_gid), (old.st_uid, -1):
            with suppress(OSError):
                os.fchown(descriptor, owner, group)
        with suppress(OSError):  # last, since a new owner clears some bits
            os.fchmod(descriptor, stat.S_IMODE(old.st_mode))

    def is_closed_pipe(error: OSError, file: Any) -> bool:
        return error.errno == errno.EPIPE

    def is_terminal(stream: Any) -> bool:
        return bool(stream.isatty())

    set_blocking = os.set_blocking

    def widen_pipe(file: Any) -> None:
        """Let a pipe hold a megabyte, rather than 64 KiB. Only Linux can do that."""
        with suppress(OSError, AttributeError, TypeError):
            fcntl.fcntl(file, fcntl.F_SETPIPE_SZ, 1 << 20)

    def spare_address_space() -> None:
        """Make threads take less address space, if that is limited.

        `ulimit -v` counts the 64 MB arena and the 8 MB stack that glibc gives to each thread.
        """
        if resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY:
            threading.stack_size(1 << 20)
            with suppress(AttributeError):  # another C library
                _ctypes().CDLL(None).mallopt(_M_ARENA_MAX, 1)

    def expand_wildcards(argument: str) -> list[str]:
        """Return the argument alone, since the shell has expanded any wildcards."""
        return [argument]

    def script_starters() -> dict[str, bytes]:
        """Return no helper files, since a script starts by its #! line here, unlike on Windows."""
        return {}

    def quoted(argument: str) -> str:
        return shlex.quote(argument)
