"""Records what made each output, so that `skip_existing` skips only those that are up to date.

The record, or receipt, is a checksum of the job, and of the size and times of its input and its
result. It is kept in a hidden folder beside the results. If it is missing, the work is done again.
"""

import hashlib
import os
import pickle
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from io import BytesIO
from pathlib import Path
from types import FunctionType
from typing import Any

from subword_tools.files.driver import Job
from subword_tools.files.reading.inputs import Source, as_input, name_of
from subword_tools.ids.data_sets import DATA_SETS
from subword_tools.model.entries import Entries
from subword_tools.model.formats.model_states import state_of
from subword_tools.segment.segmenter import Segmenter
from subword_tools.version import __version__

_FOLDER = ".subword-tools"
# An input is one file, or the name that the files of a data set start with.
ENDINGS_OF_DATA_SETS = [ending for each in DATA_SETS.values() for ending in each.endings]


@dataclass(frozen=True)
class RecordedJob:
    """Runs a job on a file, and then records which input and settings made the output."""

    job: Job
    settings: str  # the job's `checksum_of`
    endings: Sequence[str]  # what the job adds to the name of its output

    def __call__(self, source: Source, output: str, workers: int | None) -> None:
        origin = self._origin(source, output)  # now, in case the input changes during the job
        self.job(source, output, workers=workers)
        with suppress(OSError):  # the result is whole all the same
            path = self._path(output)
            receipt = self._receipt(origin, output)
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(receipt)

    def has_made(self, source: Source, output: str) -> bool:
        """Return True if the output is what this job made of this source, and is unchanged."""
        with suppress(OSError):
            receipt = self._receipt(self._origin(source, output), output)
            return self._path(output).read_bytes() == receipt
        return False

    def _path(self, output: str) -> Path:
        """Return the hidden path at which it is recorded how this output was made."""
        folder, name = os.path.split(output + self.endings[0])
        return Path(folder, _FOLDER, _checksum(os.fsencode(name)))

    def _origin(self, source: Source, output: str) -> list[object]:
        """Return all that decides an output: the settings, and the input's path, size and times."""
        given = as_input(source)
        columns = given.columns and list(given.columns)
        origin: list[object] = [
            self.settings,
            given.encoding,
            given.errors,
            given.word_regex,
            columns,
        ]
        results = {os.path.realpath(output + ending) for ending in self.endings}
        for ending in ["", *ENDINGS_OF_DATA_SETS]:
            with suppress(OSError):
                status = os.stat(name_of(source) + ending)
                path = os.path.realpath(name_of(source) + ending)
                if path not in results:
                    origin += [path, status.st_size, status.st_mtime_ns, status.st_ctime_ns]
                    if not os.path.isfile(path):  # a pipe never gives the same text twice
                        origin.append(os.urandom(16))
        return origin

    def _receipt(self, origin: list[object], output: str) -> bytes:
        results = [os.stat(output + ending) for ending in self.endings]
        stamps = [(status.st_size, status.st_mtime_ns) for status in results]
        return _checksum(ascii([origin, stamps]).encode()).encode()


def checksum_of(job: Job) -> str | None:
    """Return a checksum of a job's codes and settings, or None if they cannot all be seen."""
    pickled = BytesIO()
    pickler = _SettingsPickler(pickled)
    pickler.fast = True  # so that equal values give equal bytes, whether or not they are one object
    try:
        pickler.dump((__version__, job))
    except Exception:  # pickling can raise any error
        return None
    return _checksum(pickled.getvalue())


class _SettingsPickler(pickle.Pickler):
    """Writes a job's settings, for a checksum and never to be read back.

    It refuses a user's own function or class, of which a pickle would hold only the name.
    """

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, Segmenter) and (table := value.core.model.table):
            # Its own pickle would write the tokenizer file anew, which is slower than loading it.
            rest = state_of(replace(value.core.model, table=None))
            return type(value), (rest, value.core.model.spelling, table.rows, table.special_ids)
        if isinstance(value, Entries):  # without what it has cached, which changes with use
            return Entries, (value.lines, list(value.numbers))
        if isinstance(value, FunctionType | type):
            package = value.__module__.partition(".")[0]
            if package != "subword_tools" and package not in sys.stdlib_module_names:
                raise pickle.PicklingError(value)
        return NotImplemented


def _checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]
