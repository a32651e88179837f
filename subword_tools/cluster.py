"""A Dask cluster as the pool for a batch. Only this module needs `distributed`."""

from __future__ import annotations

import logging
import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

try:
    from distributed import Client
except ModuleNotFoundError as error:
    raise ImportError("--scheduler needs Dask; install the extra: pip install '.[dask]'") from error

from subword_tools.batch import Job, Pool
from subword_tools.errors import BpeError, warn


@contextmanager
def cluster_pool(address: str, workers: int) -> Iterator[Pool]:
    """A Dask worker runs a file on each of its threads, so by default a file gets just one."""
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # each failure gets our one line
    try:
        client: Any = Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BpeError(
            f"{address}: no scheduler answers ({error}); give the address that it printed"
        ) from None

    def share(job: Job) -> Any:
        # As the result of a task, the job and its codes reach each worker once. Unlike scattered
        # data, a result is made again if the workers that hold it die.
        return client.submit(pickle.loads, pickle.dumps(job), pure=False)

    with client:
        if not client.nthreads():
            warn(f"{address}: the scheduler has no workers yet, so the job waits for one")
        yield Pool(client.get_executor(pure=False), max(workers, 1), share)
