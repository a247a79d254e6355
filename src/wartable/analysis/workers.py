"""Spreads numbered jobs over this process, a pool of processes or a Dask cluster. Results come in order."""

import atexit
import gc
import multiprocessing
import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import lru_cache
from multiprocessing.synchronize import Event
from typing import Any, TypeVar

from wartable.errors import SetupError

Outcome = TypeVar("Outcome")

MOST_JOBS = 61
"""Windows allows no more in one pool."""
FEW = 8
"""So few are done before a worker could start."""
POOL_BATCH, CLUSTER_BATCH = 2, 8
AHEAD = 32
"""For each worker. Only so many are under way or waiting to be read, which keeps memory flat."""


def every_core() -> int:
    return min(os.cpu_count() or 1, MOST_JOBS)


def in_order(
    job: Callable[[int], Outcome], count: int, jobs: int = 1, cluster: str | None = None
) -> Generator[Outcome, None, None]:
    """`job(1)` to `job(count)`. The job must be picklable, and depend on nothing but its number.

    A worker takes seconds to start, so this process is one of the `jobs`, unless it is a server with pages to answer.
    """
    if not 1 <= jobs <= MOST_JOBS:
        raise SetupError(f"The number of jobs is from 1 to {MOST_JOBS}.")
    numbers = range(1, count + 1)
    if cluster is None and (jobs == 1 or count <= FEW):
        yield from map(job, numbers)
        return
    packed, size = pickle.dumps(job), CLUSTER_BATCH if cluster else POOL_BATCH
    helping = not cluster and threading.current_thread() is threading.main_thread()
    with _cluster(cluster) if cluster else _pool(jobs - helping) as (executor, workers):
        waiting: deque[Future[list[Outcome]]] = deque()
        for batch in (numbers[start : start + size] for start in range(0, count, size)):
            # Each worker needs a batch in hand and another to go on with.
            if helping and sum(not future.done() for future in waiting) >= 2 * workers:
                waiting.append(_finished([job(number) for number in batch]))
            else:
                waiting.append(executor.submit(_batch, packed, batch))
            while waiting and (waiting[0].done() or len(waiting) * size >= AHEAD * workers):
                yield from waiting.popleft().result()
        while waiting:
            yield from waiting.popleft().result()


def _finished(outcomes: list[Outcome]) -> Future[list[Outcome]]:
    future: Future[list[Outcome]] = Future()
    future.set_result(outcomes)
    return future


def _batch(packed: bytes, numbers: range) -> list[Any]:
    return [_unpacked(packed)(number) for number in numbers if not (_closing and _closing.is_set())]


_closing: Event | None = None
"""In a pool's worker, set once nobody will read its results."""


def _join_pool(closing: Event) -> None:
    global _closing
    _closing = closing
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    atexit.register(gc.freeze)  # or it spends a second collecting its caches while the parent waits


_unpacked = lru_cache(maxsize=4)(pickle.loads)
"""A worker keeps one copy of the armies, so that what the rules remember about them is found again at once."""


@contextmanager
def _pool(jobs: int) -> Iterator[tuple[Executor, int]]:
    """Workers are spawned, as on Windows, everywhere. Ctrl+C is left to the parent."""
    context = multiprocessing.get_context("spawn")
    closing = context.Event()
    pool = ProcessPoolExecutor(jobs, context, initializer=_join_pool, initargs=(closing,))
    try:
        yield pool, jobs
    except BrokenExecutor:
        raise SetupError(
            "A worker process died: memory may be short, so try fewer jobs. A script that asks for several jobs must"
            ' do so under `if __name__ == "__main__":`.'
        ) from None
    finally:
        closing.set()
        pool.shutdown(cancel_futures=True)


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """The scheduler gives a lost worker's batches to another."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise SetupError('A cluster needs Dask. Install it with: pip install "wartable[cluster]"') from None
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError, AssertionError) as error:
        raise SetupError(f"No Dask scheduler answers at {address} ({error}).") from None
    with client:
        try:
            yield client.get_executor(pure=False), max(4, sum(client.nthreads().values()))
        except (KilledWorker, ImportError) as error:
            raise SetupError(f"The cluster's workers cannot fight. Each needs this Wartable ({error}).") from None
