"""Drafts: the hidden files that outputs are written to until they are complete.

A draft is locked for as long as its writer lives. One that is not locked is left from a killed run.
"""

import os
import threading
import time
import zlib
from collections import defaultdict
from collections.abc import Iterable
from contextlib import AbstractContextManager, ExitStack, suppress
from functools import lru_cache

from subword_tools.files import system

_ENDING = ".partial"
_RANDOM_DIGITS = 12  # in hexadecimal
# A folder's listing is reused for up to this long. Listing the folder again for each output in it
# would take quadratic time.
_LISTING_SECONDS = 10

_drafts: set[str] = set()  # of this process
_drafts_lock = threading.RLock()  # re-entrant, as a signal handler may run while it is held


def start_draft(target: str, cleanup: ExitStack) -> tuple[str, int]:
    """Create the hidden file to which an output is first written. Return its path and descriptor.

    `cleanup` will remove it. Any drafts that killed runs left for this target are removed now.
    """
    _remove_abandoned(target)
    while True:
        draft = hidden_name(target)
        with _drafts_lock:
            _drafts.add(draft)
            cleanup.callback(discard, draft)
            descriptor = system.create_locked(draft)
        cleanup.callback(os.close, descriptor)
        if os.path.exists(draft):  # else another run removed it just before it was locked
            return draft, descriptor


def hidden_name(target: str) -> str:
    """Return a new hidden path beside the target. A later run removes a file that is left there."""
    return _prefix(target) + os.urandom(_RANDOM_DIGITS // 2).hex() + _ENDING


def lock_name(target: str) -> str:
    """Return the hidden path beside the target that a job locks while it replaces the target."""
    return _prefix(target) + "lock"


def keeping_drafts() -> AbstractContextManager[object]:
    """Return a lock. While it is held, no other thread removes unfinished outputs to exit."""
    return _drafts_lock


def remove_abandoned_drafts(targets: Iterable[str]) -> None:
    """Remove the unfinished hidden files that killed runs have left for these outputs."""
    _drafts_in.cache_clear()
    for target in targets:
        _remove_abandoned(os.path.realpath(target))


def abandon_drafts() -> None:
    """Remove this process's unfinished outputs, and let no thread start more. Call it at exit."""
    _drafts_lock.acquire()
    for draft in list(_drafts):
        discard(draft)


def _prefix(target: str) -> str:
    """Return how the paths of an output's hidden files start, before their random digits.

    A long name is cut to leave room, and the checksum then tells such names apart.
    """
    folder, name = os.path.split(target)
    return os.path.join(folder, f".{name[:40]}.{zlib.crc32(os.fsencode(name)):08x}.")


@lru_cache(maxsize=16)
def _drafts_in(folder: str, period: float) -> dict[str, list[str]]:
    """Return a folder's `.partial` files, by how their paths start. A new `period` lists anew."""
    found = defaultdict(list)
    with suppress(PermissionError):  # a folder may be writable and not readable
        for name in os.listdir(folder):
            if name.endswith(_ENDING):
                path = os.path.join(folder, name)
                found[path.removesuffix(_ENDING)[:-_RANDOM_DIGITS]].append(path)
    return found


def _remove_abandoned(target: str) -> None:
    listing = _drafts_in(os.path.dirname(target), time.monotonic() // _LISTING_SECONDS)
    for draft in listing.get(_prefix(target), []):
        with suppress(OSError):
            system.remove_unless_locked(draft)


def discard(draft: str) -> None:
    """Remove a hidden file, if it is still there."""
    with suppress(OSError):
        os.unlink(draft)
    _drafts.discard(draft)


def _start_afresh() -> None:
    """Reset a forked child: its parent's unfinished outputs, and their lock, are not its own."""
    global _drafts, _drafts_lock
    _drafts = set()
    _drafts_lock = threading.RLock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_start_afresh)
