"""A Dask cluster as the pool for a batch. Only this module needs `distributed`."""

from __future__ import annotations

import os
import pickle
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

try:
    from distributed import Client, KilledWorker, get_worker
    from distributed.client import ClosedClientError
except ModuleNotFoundError as error:
    raise ImportError("`scheduler` needs Dask; install the extra: pip install '.[dask]'") from error

from subword_tools.corpus.pools import Arguments, Pool
from subword_tools.errors import BpeError, warn
from subword_tools.files.driver import Job
from subword_tools.files.reading.inputs import Source, as_input, name_of


@contextmanager
def cluster_pool(address: str, workers: int | None) -> Iterator[Pool]:
    """Connect to the scheduler at the address, and yield its cluster as a pool.

    A Dask worker runs a file on each of its threads, so by default a file gets one thread.
    """
    try:
        client: Any = Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BpeError(
            f"{address}: no scheduler answers ({error}); give the address that it printed"
        ) from None

    lost = BpeError(f"{address}: the scheduler was lost; start it and run the job again")

    def at_once() -> int:
        try:
            return max(sum(client.nthreads().values()), 1)
        except OSError:
            raise lost from None

    def share(job: Job) -> Any:
        # As the result of a task, the job and its codes reach each worker once. Unlike scattered
        # data, a result is made again if the workers that hold it die.
        return client.submit(pickle.loads, pickle.dumps(job), pure=False)

    def explain(name: str, error: Exception) -> Exception:
        # A lost scheduler cancels every file, so end the whole batch.
        if isinstance(error, CancelledError):
            raise lost
        if isinstance(error, KilledWorker):
            return BpeError(
                f"{name}: each worker that took this file died; allow the workers more memory, "
                "or split the file"
            )
        return BpeError(
            f"{name}: the cluster could not run it ({error!r}); check that the workers have "
            "enough memory, and this version of subword-tools"
        )

    with client:
        if not client.nthreads():
            warn(f"{address}: the scheduler has no workers yet, so the job waits for one")
        try:
            submit = client.get_executor(pure=False).submit
            workers_per_file = max(workers or 1, 1)
            yield Pool(
                submit, at_once, workers_per_file, share, explain, shared_failures=(KilledWorker,)
            )
        except ClosedClientError:
            raise lost from None


def for_cluster(source: Source, *outputs: str) -> Arguments:
    """Return a job's arguments with absolute paths, as a Dask worker may be in another folder."""
    folder = os.getcwd()
    path = os.path.join(folder, name_of(source))
    source = replace(as_input(source), source=path, progress=stop_if_cancelled)
    return source, *(os.path.join(folder, output) for output in outputs)


def stop_if_cancelled(_: int) -> None:
    """Raise an error if the job was cancelled. A Dask worker calls this after each read.

    Dask lets a task run on after its command is interrupted, and its result could then replace
    that of a later run.
    """
    worker: Any = get_worker()
    if worker.state.tasks[worker.get_current_task()].state == "cancelled":
        raise BpeError("the job was cancelled")
