"""Drafts: the hidden files that outputs are written to until they are complete.

A draft is locked for as long as its writer lives. One that is not locked is left from a killed run.
"""

from __future__ import annotations

import os
import threading
import time
import zlib
from collections import defaultdict
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from functools import lru_cache

from subword_tools.files import system

_ENDING = ".partial"
_RANDOM_BYTES = 6
# Listing a folder for each of its files would take quadratic time, so a listing is used this long.
_LISTING_SECONDS = 10

_drafts: set[str] = set()  # of this process
_drafts_lock = threading.RLock()  # re-entrant, as a signal handler may run while it is held


def start_draft(target: str, cleanup: ExitStack) -> tuple[str, int]:
    """The path and descriptor of a new draft beside the target. `cleanup` will remove it."""
    folder, name = os.path.split(target)
    listing = _drafts_in(folder, time.monotonic() // _LISTING_SECONDS)
    _remove_unless_locked(listing.get(_prefix(name), []))
    while True:
        draft = os.path.join(folder, _prefix(name) + os.urandom(_RANDOM_BYTES).hex() + _ENDING)
        with _drafts_lock:
            _drafts.add(draft)
            cleanup.callback(_discard, draft)
            descriptor = system.create_locked(draft)
        cleanup.callback(os.close, descriptor)
        if os.path.exists(draft):  # else another run removed it just before it was locked
            return draft, descriptor


def remove_abandoned_drafts(targets: Iterable[str]) -> None:
    _drafts_in.cache_clear()
    for folder, name in map(os.path.split, map(os.path.realpath, targets)):
        _remove_unless_locked(_drafts_in(folder, None).get(_prefix(name), []))


def abandon_drafts() -> None:
    """Remove this process's drafts, and let no other thread make one. Call it just before exit."""
    _drafts_lock.acquire()
    for draft in list(_drafts):
        _discard(draft)


def _prefix(name: str) -> str:
    return f".{name[:40]}.{zlib.crc32(os.fsencode(name)):08x}."


@lru_cache(maxsize=16)
def _drafts_in(folder: str, period: float | None) -> dict[str, list[str]]:
    """By their prefix. Another `period` gets a new listing."""
    found = defaultdict(list)
    with suppress(PermissionError):  # a folder may be writable and not readable
        for name in os.listdir(folder):
            if name.endswith(_ENDING):
                found[name[: -2 * _RANDOM_BYTES - len(_ENDING)]].append(os.path.join(folder, name))
    return found


def _remove_unless_locked(drafts: Iterable[str]) -> None:
    for draft in drafts:
        with suppress(OSError):
            system.remove_unless_locked(draft)


def _discard(draft: str) -> None:
    with suppress(OSError):
        os.unlink(draft)
    _drafts.discard(draft)


def _start_afresh() -> None:
    """A forked child owns no drafts, and lacks the thread that may have held the lock."""
    global _drafts, _drafts_lock
    _drafts, _drafts_lock = set(), threading.RLock()


system.after_fork(_start_afresh)
