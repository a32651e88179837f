"""Keeps the C library from handing each block's memory back to the system."""

from contextlib import suppress
from functools import cache

_LARGE = 30 << 20  # bytes; glibc ignores an allocation of more than 32 MiB


@cache
def reuse_freed_memory() -> None:
    """Let the memory that one block has freed serve the next, since new pages are slow to touch.

    glibc keeps up to twice as much free memory as the largest allocation that it has seen freed.
    So this makes one and frees it. That takes no time, because its pages are never touched.
    """
    with suppress(MemoryError):
        bytes(_LARGE)
