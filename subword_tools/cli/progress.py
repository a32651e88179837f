"""Progress bars, which appear only on a terminal."""

import os
import stat
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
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


def reading_bar(
    doing: str, sources: Sequence[str | BinaryIO], wanted: bool = True
) -> AbstractContextManager[Advance | None]:
    """Return a bar for the bytes read from the sources. It is hidden while someone types input."""
    typed = any(not isinstance(source, str) and source.isatty() for source in sources)
    sizes = [_size(source) for source in sources]
    total = sum(sizes) if all(sizes) else None
    return bar(doing, total, "B", wanted and not typed)


def _size(source: str | BinaryIO) -> int:
    """Return how many bytes of text a source holds, or 0 if that is not known beforehand."""
    if isinstance(source, str):
        if compression_of(source) or not os.path.exists(source):
            return 0
        status = os.stat(source)
    else:
        status = os.stat(source.fileno())
    return status.st_size if stat.S_ISREG(status.st_mode) else 0
