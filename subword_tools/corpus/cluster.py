"""Calls one function for each of many files, on a Dask cluster. No other module needs Dask."""

import os
import pickle
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import CancelledError, Future, wait
from dataclasses import replace
from functools import partial
from typing import Any

try:
    from distributed import Client, KilledWorker, get_worker
    from distributed.client import ClosedClientError
except ModuleNotFoundError as error:
    raise ImportError("`scheduler` needs Dask; install the extra: pip install '.[dask]'") from error

from subword_tools.corpus.pools import Arguments, Outcome, attempt, start_ahead
from subword_tools.errors import BpeError, warn
from subword_tools.files.driver import Job
from subword_tools.files.reading.inputs import Source, as_input, name_of


def run_on_cluster(
    address: str, job: Job, calls: Sequence[Arguments], workers: int | None, bounded: bool
) -> Generator[Outcome, None, None]:
    """Call the job with each tuple of arguments, on a cluster, and yield the outcomes in order.

    `address` is that of Dask's scheduler. A Dask worker runs a file on each of its threads, so by
    default a file gets one thread. If `bounded`, few calls are started ahead, to save memory.
    """
    calls = [_for_cluster(*arguments) for arguments in calls]
    try:
        client: Any = Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BpeError(
            f"{address}: no scheduler answers ({error}); give the address that it printed"
        ) from None

    def at_once() -> int:
        return max(sum(client.nthreads().values()), 1)

    with client:
        if not client.nthreads():
            warn(f"{address}: the scheduler has no workers yet, so the job waits for one")
        try:
            # As the result of a task, the job and its codes reach each worker once. Unlike
            # scattered data, a result is made again if the workers that hold it die.
            shared_job = client.submit(pickle.loads, pickle.dumps(job), pure=False)
            submit = client.get_executor(pure=False).submit
            start = partial(submit, attempt, shared_job, max(workers or 1, 1))
            futures = start_ahead(start, calls, at_once, bounded)
            for arguments, started in zip(calls, futures, strict=True):
                yield _outcome(started, start, arguments)
        except (CancelledError, ClosedClientError, OSError):
            raise BpeError(
                f"{address}: the scheduler was lost; start it and run the job again"
            ) from None


def _outcome(
    started: Sequence[Future[Outcome]], start: Callable[..., Future[Outcome]], arguments: Arguments
) -> Outcome:
    """Wait for the first of the started calls. If Dask itself fails at it, say so in the outcome.

    A worker may have died because another file used up its memory. So after a death, the call is
    made again with the same `arguments`, once the others have ended.
    """
    try:
        try:
            return started[0].result()
        except KilledWorker:
            wait(started)
            return start(*arguments).result()
    except CancelledError:  # a lost scheduler cancels every file, so end the whole batch
        raise
    except KilledWorker:
        problem = (
            "each worker that took this file died; allow the workers more memory, or split the file"
        )
    except Exception as error:
        problem = (
            f"the cluster could not run it ({error!r}); check that the workers have "
            "enough memory, and this version of subword-tools"
        )
    return Outcome(error=BpeError(f"{name_of(arguments[0])}: {problem}"))


def _for_cluster(source: Source, *outputs: str) -> Arguments:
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
