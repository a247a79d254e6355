"""Spreads numbered jobs over this process, a pool of processes or a Dask cluster. Results come in order."""

import atexit
import gc
import multiprocessing
import os
import pickle
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from functools import lru_cache
from multiprocessing import connection
from typing import Any, TypeVar

from wartable.analysis.clusters import cluster_at
from wartable.errors import SetupError

Outcome = TypeVar("Outcome")

MOST_JOBS = 61
"""Windows allows no more in one pool."""
FEW = 8
"""So few are done before a worker could start."""
POOL_BATCH = 2
CLUSTER_BATCH = 8
AHEAD = 32
"""For each worker. Only so many are under way or waiting to be read, which keeps memory flat."""
POLL_SECONDS = 0.5
GRACE_SECONDS = 1
"""How long a worker may go on with a battle that nobody will read."""


def every_core() -> int:
    return min(os.cpu_count() or 1, MOST_JOBS)


def in_order(
    job: Callable[[int], Outcome],
    count: int,
    jobs: int = 1,
    cluster: str | None = None,
    stop: threading.Event | None = None,
) -> Generator[Outcome, None, None]:
    """`job(1)` to `job(count)`. The job must be picklable, and depend on nothing but its number.

    A worker takes seconds to start, so this process is one of the `jobs`, unless it is a server with pages to answer.
    With a `stop`, even a few go to a worker, so that nothing more need be waited for once it is set.
    """
    if not 1 <= jobs <= MOST_JOBS:
        raise SetupError(f"The number of jobs is from 1 to {MOST_JOBS}.")
    numbers = range(1, count + 1)
    helping = not cluster and threading.current_thread() is threading.main_thread()
    if not cluster and stop is None and (jobs == 1 or count <= FEW):
        yield from map(job, numbers)
        return
    try:
        packed = pickle.dumps(job)
    except (pickle.PicklingError, AttributeError) as error:
        raise SetupError(
            f"To be sent to other processes, a bot must be defined at the top of a module: {error}"
        ) from None
    size = CLUSTER_BATCH if cluster else POOL_BATCH
    batches = (numbers[start : start + size] for start in range(0, count, size))
    with cluster_at(cluster) if cluster else _pool(max(1, jobs - helping)) as (executor, workers, check):
        waiting: deque[Future[list[Outcome]]] = deque()
        batch = next(batches, None)
        while (batch or waiting) and not (stop and stop.is_set()):
            if waiting and waiting[0].done():
                yield from waiting.popleft().result()
            elif batch and len(waiting) * size < AHEAD * workers:
                # Each worker needs a batch in hand and another to go on with.
                if helping and sum(not future.done() for future in waiting) >= 2 * workers:
                    waiting.append(_finished([job(number) for number in batch]))
                else:
                    waiting.append(executor.submit(_batch, packed, batch))
                batch = next(batches, None)
            elif not wait([waiting[0]], POLL_SECONDS).done:
                check()


def _finished(outcomes: list[Outcome]) -> Future[list[Outcome]]:
    future: Future[list[Outcome]] = Future()
    future.set_result(outcomes)
    return future


def _batch(packed: bytes, numbers: range) -> list[Any]:
    return [_unpacked(packed)(number) for number in numbers if not _closing.is_set()]


_closing = threading.Event()
"""In a pool's worker, set once nobody will read its results."""


def _join_pool(lifeline: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    atexit.register(gc.freeze)  # or it spends a second collecting its caches while the parent waits
    threading.Thread(target=_leave_pool, args=(lifeline,), daemon=True).start()


def _leave_pool(lifeline: Any) -> None:
    """The parent holds the pipe's other end, which closes when the run is over or the parent is killed."""
    connection.wait([lifeline])
    _closing.set()
    time.sleep(GRACE_SECONDS)
    os._exit(1)


_unpacked = lru_cache(maxsize=4)(pickle.loads)
"""A worker keeps one copy of the armies, so that what the rules remember about them is found again at once."""


@contextmanager
def _pool(jobs: int) -> Iterator[tuple[Executor, int, Callable[[], None]]]:
    """Workers are spawned, as on Windows, everywhere. Ctrl+C is left to the parent."""
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, context, initializer=_join_pool, initargs=(lifeline,))
    try:
        yield pool, jobs, lambda: None
    except BrokenExecutor:
        raise SetupError(
            "A worker process died: memory may be short, so try fewer jobs. A script that asks for several jobs must"
            ' do so under `if __name__ == "__main__":`.'
        ) from None
    finally:
        held.close()
        pool.shutdown(cancel_futures=True)
        lifeline.close()
