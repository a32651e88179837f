"""Progress bars, which appear only on a terminal."""

import os
import stat
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import BinaryIO

from subword_tools.files.compression import compression_of

Advance = Callable[[int], object]


def bars_are_shown() -> bool:
    return bool(sys.stderr) and sys.stderr.isatty()


@contextmanager
def bar(doing: str, total: int | None, unit: str, wanted: bool = True) -> Iterator[Advance | None]:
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
    """A bar for the bytes read. There is none if someone is typing the input."""
    typed = any(not isinstance(source, str) and source.isatty() for source in sources)
    sizes = [_size(source) for source in sources]
    return bar(doing, sum(sizes) if all(sizes) else None, "B", wanted and not typed)


def _size(source: str | BinaryIO) -> int:
    """0 if it is not known beforehand."""
    if isinstance(source, str) and (compression_of(source) or not os.path.exists(source)):
        return 0
    status = os.stat(source if isinstance(source, str) else source.fileno())
    return status.st_size if stat.S_ISREG(status.st_mode) else 0
