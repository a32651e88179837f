"""Progress bars, which appear only on a terminal."""

import os
import stat
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import BinaryIO

from subword_tools.files.compression import compression_of

Advance = Callable[[int], object]  # moves a bar forward by that many units


def bars_are_shown() -> bool:
    return bool(sys.stderr) and sys.stderr.isatty()


@contextmanager
def bar(doing: str, total: int | None, unit: str, wanted: bool = True) -> Iterator[Advance | None]:
    """Show a progress bar, and yield the function that advances it, or None if none is shown."""
    if not (wanted and bars_are_shown()):
        yield None
        return
    from tqdm import tqdm  # slow to import

    tqdm.set_lock(threading.RLock())  # the default is a semaphore, which a quick exit would leak
    with tqdm(desc=doing, total=total, unit=unit, unit_scale=True, leave=False) as shown:
        yield shown.update


def total_size(sources: Sequence[str | BinaryIO]) -> int | None:
    """Return how many bytes of text the files hold, or None if that is not known beforehand."""
    total = 0
    for source in sources:
        if isinstance(source, str) and (compression_of(source) or not os.path.exists(source)):
            return None
        status = os.stat(source if isinstance(source, str) else source.fileno())
        if not stat.S_ISREG(status.st_mode):
            return None
        total += status.st_size
    return total or None
